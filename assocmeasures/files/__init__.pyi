# What plugins may import. Each name is loaded on first use.
from .finding import one_source as one_source
from .indexes import is_index as is_index
from .sources import PathLike as PathLike
from .sources import Source as Source
from .sources import is_utf8 as is_utf8
