"""From rows of counts to a ranked result. It knows nothing of text or files."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
