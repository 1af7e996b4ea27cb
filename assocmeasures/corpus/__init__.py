"""From sources to blocks, and the columns that sort their texts into groups and documents."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
