"""Two machine instructions for kernels, as they are in plain Python. `compiler.py` has the real."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def prefetch(array: NDArray[Any], index: Any) -> None:
    """Start to load an element into the cache, without waiting for it."""


def lowest_bit(bits: np.uint64) -> int:
    return (int(bits) & -int(bits)).bit_length() - 1
