from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from assocmeasures import InputError, UsageError, score
from plain import exact_scores

WEIGHTED = np.random.default_rng(1).gamma(0.7, [[2], [30], [30], [900]], (4, 40))
EXACT = [exact_scores(*cells) for cells in WEIGHTED.T]


@pytest.mark.parametrize("measure", EXACT[0])
def test_weighted_counts_agree_with_exact_arithmetic_in_their_order(measure):
    expected = pytest.approx([float(exact[measure]) for exact in EXACT], rel=1e-9, abs=1e-9)
    a, b, c, d = WEIGHTED
    assert score(measure, a, b, c, d) == expected
    assert score(measure, f=a, f1=a + b, f2=a + c, total=a + b + c + d) == expected


def test_numbers_give_a_number():
    for o11 in (30, 30.0, np.int32(30), Decimal(30), np.array(30)):
        assert repr(score("lift", o11, 70, 10, 190)) == "2.25"


@pytest.mark.parametrize(
    "kind",
    [
        list,
        partial(np.array, dtype=np.uint8),
        partial(pd.Series, index=[7, 3]),
        partial(pd.Series, dtype="Int64"),
        pl.Series,
        pa.array,
        lambda values: pa.chunked_array([values[:1], values[1:]]),
    ],
)
def test_arrays_of_any_library(kind):
    scores = score("lift", f=kind([30, 1]), f1=kind([100, 100]), f2=kind([40, 200]), total=300)
    assert scores.tolist() == [2.25, 0.015]


def test_a_matrix_is_scored_against_its_margins():
    f = np.array([[1, 2, 0], [3, 4, 10]])
    f1, f2 = f.sum(1, keepdims=True), f.sum(0)
    assert score("lift", f=f, f1=f1, f2=f2, total=20) == pytest.approx(f * 20 / f1 / f2)
    assert score("fisher", f=f, f1=f1, f2=f2, total=20).shape == (2, 3)
    assert score("llr", [], [], [], []).shape == (0,)


def test_the_result_is_not_the_callers_array():
    own = np.array([1.0])
    score("frequency", own, 1, 1, 1)[0] = 5
    assert own[0] == 1


def test_parameters_and_functions():
    assert score("simple_maths:k=1e5", 30, 70, 10, 190) == pytest.approx(400 / 150)
    assert score(lambda t: t.o11 / t.r1, 30, 70, 10, 190) == 0.3


def test_the_rounding_of_weights_does_not_hide_a_zero_cell():
    for f, f1 in ((0.1 + 0.2, 0.3), (0.3, 0.1 + 0.2)):
        assert score("odds_ratio", f=f, f1=f1, f2=1.3, total=9.3) == pytest.approx(0.8 * 8.5 / 0.75)
    with pytest.raises(InputError, match="exceeds f1"):
        score("pmi", f=10**14 + 1, f1=10**14, f2=10**15, total=10**15)


@pytest.mark.parametrize(
    ("o11", "message"),
    [
        ([1, -1], r"o11\[1\] is no count"),
        (np.inf, "o11 is no count"),
        ([[1, 2], [None, 3]], r"o11\[1, 0\] is missing"),
        (pa.array([1, None]), "missing"),
        (pd.Series([1, None], dtype="Int64"), "missing"),
        (np.ma.array([1, 2], mask=[0, 1]), "missing"),
        ("3", "no text"),
        (pd.Series(["3", "4"]), "no text"),
        ([1, 2, 3], r"o11 \(3,\), o12 \(2,\)"),
        (1.5, "not whole"),
    ],
)
def test_wrong_counts(o11, message):
    with pytest.raises(InputError, match=message):
        score("fisher", o11, [1, 2], 3, 4)


def test_wrong_calls():
    with pytest.raises(UsageError, match=r"It got o11, o12, o21\."):
        score("pmi", 1, 2, 3)
    with pytest.raises(UsageError, match="either"):
        score("pmi", 1, 2, 3, 4, total=10)
    with pytest.raises(UsageError, match="one measure"):
        score("pmi,llr", 1, 2, 3, 4)
    with pytest.raises(InputError, match="total is less"):
        score("pmi", f=1, f1=5, f2=5, total=8)
