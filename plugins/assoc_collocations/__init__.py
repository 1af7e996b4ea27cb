"""Which words occur together more often than chance predicts?"""

import lazy_loader

# The public names, by module. Each is imported on first use, so that `--help` stays quick.
# `python tests/generated.py` writes __init__.pyi from them.
_PUBLIC = {
    "compounding": ["compound"],
    "job": ["collocations"],
    "sketches.job": ["sketch", "sketch_lines"],
}
__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs=_PUBLIC)
