"""If one of these fails, a new numba has changed what text/numba_internals.py leans on."""

import numba
import numpy as np

from assocmeasures.text import jit, numba_internals
from assocmeasures.text.numba_internals import lowest_bit, prefetch

ADVICE = f"numba {numba.__version__} has changed: adapt text/numba_internals.py"


def first_bit(values):
    prefetch(values, 0)
    return lowest_bit(values[0])


def test_kernels_get_our_instructions():
    jit._prepare_numba()
    assert numba.njit(first_bit)(np.array([0b101000], np.uint64)) == 3, ADVICE


def double(x):
    return 2 * x


def test_the_cache_is_used_and_outlasts_damage(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(numba_internals, "_KNOWN_NUMBA", numba.version_info.short)

    def is_loaded():
        kernel = numba.njit(cache=True)(double)
        assert hasattr(kernel, "_cache"), ADVICE
        numba_internals.adapt_cache(kernel)
        assert kernel(21) == 42, ADVICE
        return bool(kernel.stats.cache_hits)

    assert [is_loaded(), is_loaded()] == [False, True], ADVICE
    [index] = tmp_path.rglob("*.nbi")
    index.write_bytes(b"damaged")
    assert [is_loaded(), is_loaded()] == [False, True], ADVICE
