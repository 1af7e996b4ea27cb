# What plugins may import. Each name is loaded on first use.
from .by_document import Documents as Documents
from .by_document import merges_by_document as merges_by_document
from .counters import Counter as Counter
from .counters import Ngrams as Ngrams
from .counters import Tally as Tally
from .counters import WordCounter as WordCounter
from .counters import lengthened as lengthened
from .counts import Counts as Counts
from .dispersion import SpreadCounter as SpreadCounter
from .dispersion import dispersion_of as dispersion_of
from .dispersion import dp_of as dp_of
from .document_sums import DocumentSums as DocumentSums
from .groups import Groups as Groups
from .merge import Merge as Merge
from .open_corpus import OpenCorpus as OpenCorpus
from .scan import Scan as Scan
from .stretches import Borders as Borders
