# What plugins may import. Each name is loaded on first use.
from .entries import EntryCheck as EntryCheck
from .entries import search_entries as search_entries
from .entries import with_one_letter as with_one_letter
from .hits import Hits as Hits
from .hits import find_hits as find_hits
from .hits import lookup_of as lookup_of
from .options import Phrasing as Phrasing
from .patterns.counter import Pattern as Pattern
from .phrases import PhraseFinder as PhraseFinder
from .phrases import PhraseJoiner as PhraseJoiner
from .query import Query as Query
from .sought import Sought as Sought
from .units import needs_for as needs_for
from .units import node_numbers as node_numbers
from .units import pattern_for as pattern_for
from .units import rows_with as rows_with
from .units import stopped_units as stopped_units
