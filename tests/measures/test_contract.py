"""The catalogue, parameters, and the checks that are offered to the authors of plugins."""

import sys
import tomllib
from types import SimpleNamespace

import numpy as np
import pytest

from assocmeasures import Measure, UsageError, rank, registry
from assocmeasures.registry.names import Catalogue
from assocmeasures.testing import check_measure
from plain import ROOT, cell_table, exact_scores

BUILT_IN = [entry.item for entry in registry.measures().entries if entry.plugin == "assocmeasures"]
TABLE = cell_table((30, 70, 10, 190))


def test_every_measure_is_tested_against_exact_arithmetic():
    names = {measure.name for measure in BUILT_IN}
    assert names == {*exact_scores(1, 2, 3, 4), "fisher", "lrc"}
    tools = (ROOT / "assocmeasures/measures/other_tools.toml").read_text(encoding="utf-8")
    assert tomllib.loads(tools).keys() <= names


@pytest.mark.parametrize("measure", BUILT_IN, ids=lambda measure: measure.name)
def test_a_built_in_is_described_and_keeps_the_contract(measure):
    assert all([measure.family, measure.citation, measure.zero_cells])
    check_measure(measure)


def overwrite(t):
    t.o11[:] = 0
    return t.o11


@pytest.mark.parametrize(
    ("function", "fields", "message"),
    [
        (lambda t: t.o11 / t.o11.sum(), {}, "row by row"),
        (lambda t: t.o11[t.o11 > 0], {}, "one number for each"),
        (lambda t: -t.o11, {}, "higher for attraction"),
        (lambda t: np.log(t.o11 - t.e11), {}, "finite"),
        (lambda t: [int(a) / int(b) for a, b in zip(t.o11, t.r1, strict=True)], {}, "ZeroDivision"),
        (lambda t: setattr(t, "o11", t.n), {}, "read-only"),
        (lambda t: np.abs(t.o11 - t.e11), {}, "repulsion"),
        (lambda t: sys.exit(0), {}, "SystemExit"),
        (overwrite, {}, "read-only"),
        (lambda t: t.o11, {"se": lambda t: -t.n}, "negative standard error"),
        (lambda t: t.o11, {"log_p": lambda t: t.o11 / t.n}, "above 0"),
    ],
)
def test_check_measure_catches_each_breach(function, fields, message):
    function.__doc__ = "A faulty measure."
    with pytest.raises(AssertionError, match=message):
        check_measure(Measure("faulty", function, **fields))


def test_check_measure_wants_a_docstring():
    with pytest.raises(AssertionError, match="docstring"):
        check_measure(lambda t: t.o11)


def test_parameters_name_their_columns_as_typed():
    [row] = rank(TABLE, measure="Simple-Maths:k=1e5,simple_maths,simple_maths:k=0").to_pylist()
    assert list(row.items())[5:] == [
        ("Simple-Maths:k=1e5", pytest.approx(400 / 150)),
        ("simple_maths", pytest.approx(300_001 / 50_001)),
        ("simple_maths:k=0", pytest.approx(6)),
    ]


def test_parameters_take_their_defaults_types_and_reach_the_standard_error(monkeypatch):
    seen = []

    def tuned(t, *, k: float = 1.0, n=2, on=False, name="a"):
        seen.append((k, n, on, name))
        return t.o11

    catalogue, plugin = Catalogue("measure"), SimpleNamespace(name="mine")
    catalogue.add(Measure("tuned", tuned, se=lambda t, *, n=2: t.o11 * n), ["tuned"], plugin)
    monkeypatch.setattr(registry, "measures", lambda: catalogue)
    result = rank(TABLE, measure="tuned:k=3,n=4:on=true:name=5", significance=True)
    assert {repr(values) for values in seen} == {"(3.0, 4, True, '5')"}
    assert result["se"].to_pylist() == [120]


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("simple_maths:n=1", "takes simple_maths:k=VALUE"),
        ("simple_maths:100", "takes simple_maths:k=VALUE"),
        ("simple_maths:k=many", "takes a number"),
        ("simple_maths:k=nan", "takes a number"),
        ("simple_maths:k=-1", "0 or more"),
        ("lrc:alpha=5", "between 0 and 1"),
        ("pmi:k=1", "no parameters"),
    ],
)
def test_wrong_parameters_are_refused_before_any_input_is_read(typed, message):
    with pytest.raises(UsageError, match=message):
        rank("no such file", measure=typed)


@pytest.mark.parametrize("name", ["a,b", "a:b", "N", "q", ""])
def test_a_name_that_could_not_work_is_refused(name):
    with pytest.raises(UsageError, match="cannot be named"):
        Measure(name, len)


def test_a_masked_score_is_empty():
    with pytest.warns(UserWarning, match="undefined"):
        result = rank(cell_table((0, 1, 1, 1)), measure=Measure("m", lambda t: np.ma.log(t.o11)))
    assert result["m"].to_pylist() == [None]
