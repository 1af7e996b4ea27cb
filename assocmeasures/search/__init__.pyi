# What plugins may import. Each name is loaded on first use.
from .entries import EntryCheck as EntryCheck
from .patterns.counter import Pattern as Pattern
from .phrases import PhraseFinder as PhraseFinder
from .phrases import PhraseJoiner as PhraseJoiner
