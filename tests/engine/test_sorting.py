import numpy as np
import pytest

from assocmeasures.engine import sorting

EDGES = [0.0, -0.0, np.inf, -np.inf, np.nan, -np.nan, 1e300, -1e300, 1e-300, -1e-300, 1, 1 + 1e-12]


@pytest.mark.parametrize("seed", range(24))
def test_the_order_is_that_of_lexsort(seed, monkeypatch):
    monkeypatch.setattr(sorting, "PART_ROWS", 16)
    random = np.random.default_rng(seed)
    values = np.r_[EDGES, random.normal(size=seed * 5)]
    keys = [random.choice(values, 500) for _ in range(1 + seed % 2)]
    ranks = [random.choice([0, 1, 2, 2**40], 500) for _ in range(seed % 4)]
    order = sorting.sorted_order(keys, ranks, jobs=2)
    assert order.tolist() == np.lexsort([*keys, *ranks][::-1]).tolist()
