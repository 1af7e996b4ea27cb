"""Which words rise, and which fall, over time?"""

import lazy_loader

# The public names, by module. Each is imported on first use, so that `--help` stays quick.
# `python tests/generated.py` writes __init__.pyi from them.
_PUBLIC = {"job": ["trends"]}
__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_PUBLIC)
