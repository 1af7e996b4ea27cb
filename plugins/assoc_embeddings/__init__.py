"""Is a word's vector nearer to one group of words than to another?"""

import lazy_loader

# A name is imported on first use, so that `--help` loads no numerical library.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
