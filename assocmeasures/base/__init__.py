"""What every folder needs: errors, messages, threads, and the declaring of an option."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
