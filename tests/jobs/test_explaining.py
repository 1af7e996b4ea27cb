import math

import pytest

from assocmeasures import AssocWarning, UsageError, explain
from plain import by, column, exact_scores

CELLS = (30, 70, 10, 190)


def candidates(number, cells=CELLS):
    return list(by(explain(*cells, find=number), "measure", "convention"))


def test_both_ways_to_give_a_table():
    result = explain(*CELLS)
    assert result.equals(explain(f=30, f1=100, f2=40, total=300))
    assert result.column_names == ["measure", "score", "definition"]
    rows = by(result, "measure")
    for name, exact in exact_scores(*CELLS).items():
        assert rows[name]["score"] == pytest.approx(float(exact))


def test_a_number_is_matched_to_the_digits_typed():
    assert candidates("34.026") == candidates("3.403e1") == [("llr", "ours")]
    assert {("llr", "ours"), ("chi2_yates", "ours")} <= set(candidates("34"))
    with pytest.warns(AssocWarning, match="No candidate"):
        assert candidates("34.0300") == []


@pytest.mark.parametrize(
    ("number", "cells", "expected"),
    [
        (math.log(2.25), CELLS, ("pmi", "log base e")),
        (-exact_scores(2, 98, 40, 160)["llr"], (2, 98, 40, 160), ("llr", "no sign")),
        ((30 - 20 * 40 / 3) / math.sqrt(30), CELLS, ("t_score", "span 20 in E11")),
        (math.log10(30**3 / (8 * 40 / 3)), CELLS, ("mi3", "log base 10, span 8 in E11")),
        (exact_scores(8, 492, 92, 9408)["llr"], (8, 92, 92, 9808), ("llr", "span 5 in E11")),
    ],
)
def test_each_convention_is_found(number, cells, expected):
    assert candidates(f"{float(number):.8f}", cells)[0] == expected


def test_the_simplest_candidates_come_first():
    conventions = column(explain(*CELLS, find="0.35"), "convention")
    changes = [0 if text == "ours" else text.count(",") + 1 for text in conventions]
    assert changes == sorted(changes)
    assert {0, 1, 2} <= set(changes)


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        ((1, 2, 3), {}),
        ((1, 2, 3), {"total": 9}),
        (CELLS, {"f": 1}),
        ((1, 2, 3, -4), {}),
        ((1, 2, 3, 4.5), {}),
        ((0, 0, 0, 0), {}),
        ((), {"f": 6, "f1": 5, "f2": 9, "total": 99}),
        (CELLS, {"find": "1,5"}),
        (CELLS, {"find": "nan"}),
    ],
)
def test_wrong_questions(cells, options):
    with pytest.raises(UsageError):
        explain(*cells, **options)
