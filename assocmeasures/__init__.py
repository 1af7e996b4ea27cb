"""Do two things occur together more often than chance predicts? One engine for 2x2 tables."""

import lazy_loader

# A name is imported on first use, so that `--help` loads no numerical library.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
