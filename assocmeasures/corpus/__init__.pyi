# What plugins may import. Each name is loaded on first use.
from .columns.selection import Choice as Choice
from .conditions import conditions_in as conditions_in
from .corpus import Contents as Contents
from .corpus import CorpusLike as CorpusLike
from .corpus import unpack as unpack
from .options import DOCUMENT_OPTIONS as DOCUMENT_OPTIONS
from .options import By as By
from .options import CorpusPaths as CorpusPaths
from .options import Match as Match
from .options import Nested as Nested
from .options import Reading as Reading
from .options import Resources as Resources
from .options import Window as Window
from .reader import Needs as Needs
from .rewriting import rewritten_rows as rewritten_rows
