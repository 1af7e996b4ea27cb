"""The 2x2 table and its formulas, one module for each kind of measure."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
