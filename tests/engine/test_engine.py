import inspect
import math
import random

import numpy as np
import pyarrow as pa
import pytest
from scipy import stats

from assoc_bias import bias
from assoc_collocations import collocations
from assoc_keywords import keywords
from assocmeasures import AssocError, AssocWarning, Measure, UsageError, rank
from assocmeasures.engine import order, slices
from plain import by, cell_table, column

rng = random.Random(2)
TABLE = cell_table(*([rng.randint(1, 12), 40, rng.randint(1, 12), 60] for _ in range(300)))


def holm(p, size):
    ordered = sorted(p)
    return [min(1, max(x * (size - i) for i, x in enumerate(ordered) if x <= own)) for own in p]


CORRECTIONS = {
    "bh": lambda p, size: stats.false_discovery_control(p + [1] * (size - len(p)))[: len(p)],
    "holm": holm,
    "bonferroni": lambda p, size: [min(1, x * size) for x in p],
    "none": lambda p, size: p,
}


@pytest.mark.parametrize("correction", CORRECTIONS)
def test_the_family_is_the_rows_that_pass_the_cut_offs(correction):
    table = cell_table(*([o11, 100, 10, 1000] for o11 in range(25)))
    options = {"significance": True, "correction": correction, "min_freq": 3}
    result = rank(table, **options)
    assert column(result, "q") == pytest.approx(CORRECTIONS[correction](column(result, "p"), 22))
    assert rank(table, top=4, **options).to_pylist() == result.to_pylist()[:4]
    options["significance"] = False  # --max-q implies it.
    kept = [row for row in result.to_pylist() if row["q"] <= 0.001]
    assert rank(table, max_q=0.001, **options).to_pylist() == kept


@pytest.mark.parametrize("correction", CORRECTIONS)
def test_the_family_of_pairs_is_all_that_the_items_could_form(correction):
    table = pa.table({"w1": list("aabcde"), "w2": list("vwxywz"), "f": [30, 2, 25, 9, 14, 0]})
    result = rank(table, significance=True, correction=correction, min_freq=5)
    assert column(result, "q") == pytest.approx(CORRECTIONS[correction](column(result, "p"), 25))


def test_a_measure_is_told_the_size_of_the_family():
    def size(t):
        return np.full(len(t), t.family_size)

    result = rank(TABLE, measure=size, min_freq=6)
    assert set(column(result, "size")) == {sum(f >= 6 for f in column(TABLE, "O11"))}


def test_each_group_is_a_family_of_its_own():
    groups = [rng.choice("xyz") for _ in range(len(TABLE))]
    options = {"significance": True, "top": 5}
    together = rank(TABLE.append_column("group", [groups]), **options).drop_columns("group")
    apart = [rank(TABLE.filter([g == name for g in groups]), **options) for name in "xyz"]
    assert together.to_pylist() == pa.concat_tables(apart).to_pylist()


@pytest.mark.parametrize("side", ["high", "low", "both"])
@pytest.mark.parametrize("top", [None, 1, 7, 149, 150, 290, 400])
@pytest.mark.filterwarnings("ignore:patchy is undefined")
def test_order_and_top_are_those_of_a_full_sort(side, top, monkeypatch):
    monkeypatch.setattr(order, "_SAMPLE_STEP", 3)

    def patchy(t):
        return np.where(t.o21 == 1, np.nan, np.where(t.o11 == 1, -np.inf, t.o11))

    rows = [(row["O11"], row["item"], row["O21"] == 1) for row in TABLE.to_pylist()]
    falling = [item for _, item in sorted((-f, item) for f, item, empty in rows if not empty)]
    rising = [item for _, item in sorted((f, item) for f, item, empty in rows if not empty)]
    empty = sorted(item for _, item, empty in rows if empty)
    if side == "both" and top:
        ends = falling[:top] + [item for item in rising if item not in falling[:top]][:top]
        expected = ([item for item in falling if item in ends] + empty)[: 2 * top]
    else:
        expected = ((rising if side == "low" else falling) + empty)[:top]
    assert column(rank(TABLE, measure=patchy, side=side, top=top), "item") == expected


@pytest.mark.parametrize(("measure", "neutral"), [("log_odds", 0), ("odds_ratio", 1)])
def test_sorting_by_interval(measure, neutral):
    result = rank(TABLE, measure=measure, sort="interval", significance=True).to_pylist()

    def key(row):
        return -min(max(row["ci_low"], neutral), row["ci_high"]), -row[measure], row["item"]

    assert result == sorted(result, key=key)
    assert result != sorted(result, key=lambda row: key(row)[1:])


def test_slices_threads_and_cut_offs_change_no_score(monkeypatch):
    options = {"measure": "llr,pmi,log_ratio", "smoothing": 0.3}
    whole = rank(TABLE, jobs=1, **options)
    monkeypatch.setattr(slices, "SLICE_ROWS", 7)
    assert rank(TABLE, jobs=3, **options).equals(whole, check_metadata=True)
    kept = [r for r in whole.to_pylist() if r["O11"] >= 4 and r["O11"] + r["O21"] >= 15]
    assert rank(TABLE, min_freq=4, min_marginal=15, **options).to_pylist() == kept


def test_smoothing_is_added_to_each_cell_except_for_frequency():
    [row] = rank(cell_table((0, 3, 1, 7)), measure="frequency,odds_ratio", smoothing=1).to_pylist()
    assert (row["O11"], row["frequency"], row["odds_ratio"]) == (0, 0, 1 * 8 / (4 * 2))


@pytest.mark.parametrize(("base", "value"), [(10, 10), ("10", 10), ("e", math.e), (math.e, math.e)])
def test_the_log_base_rescales_logarithms_with_their_intervals_only(base, value):
    options = {"measure": "log_ratio,llr,odds_ratio", "significance": True}
    plain = by(rank(TABLE, **options), "item")["r0"]
    for name in ("log_ratio", "se", "ci_low", "ci_high"):
        plain[name] *= math.log(2, value)
    assert by(rank(TABLE, log_base=base, **options), "item")["r0"] == pytest.approx(plain)


def test_significance_comes_from_the_first_measure_that_has_it():
    def columns(measure):
        return rank(TABLE, measure=measure, significance=True).column_names[5:]

    with pytest.raises(UsageError, match="--significance needs a measure that has a p-value"):
        columns("pmi")
    assert columns(["PMI", "Log-Likelihood,g2"]) == ["pmi", "llr", "p", "log10_p", "q"]
    assert columns("llr,bias") == ["llr", "bias", "se", "ci_low", "ci_high", "p", "log10_p", "q"]


@pytest.mark.parametrize("option", ["min_freq", "min_marginal", "max_q"])
def test_a_cut_off_that_leaves_nothing_names_a_value_that_keeps_some(option):
    with pytest.warns(AssocWarning, match=option.replace("_", "-")) as caught:
        assert len(rank(TABLE, **{option: 1e-9 if option == "max_q" else 999})) == 0
    value = str(caught[0].message).split()[-4]
    assert len(rank(TABLE, **{option: float(value) if option == "max_q" else int(value)}))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"measure": "log_rato"}, "Did you mean 'log_ratio'"),
        ({"measure": "lrr"}, "Did you mean 'llr' or 'lrc'"),
        ({"measure": ""}, "--measure"),
        ({"correction": "holm"}, "--correction needs"),
        ({"confidence": 0.9}, "--confidence needs"),
        ({"log_base": 2}, "no chosen measure is one"),
        ({"sort": "interval"}, "--sort interval needs"),
        ({"top": 0}, "--top"),
        ({"top": 2.5}, "--top"),
        ({"smoothing": math.nan}, "--smoothing"),
        ({"smoothing": math.inf}, "--smoothing"),
        ({"min_freq": -1}, "--min-freq"),
        ({"confidence": 95}, "--confidence"),
        ({"confidence": 1}, "--confidence"),
        ({"side": "up"}, "high, low, both"),
        ({"encoding": "klingon"}, "--encoding"),
        ({"y": "noun"}, "--x"),
    ],
)
def test_wrong_options_are_refused_before_any_input_is_read(options, message):
    with pytest.raises(UsageError, match=message):
        rank("no such file", **options)


@pytest.mark.parametrize("function", [lambda t: t.o11[:2], lambda t: 1 / 0, lambda t: "x"])
def test_a_faulty_measure_is_named(function):
    with pytest.raises(AssocError, match="measure mine"):
        rank(TABLE, measure=Measure("mine", function))


@pytest.mark.parametrize("function", [rank, collocations, keywords, bias])
def test_options_are_keyword_only(function):
    options = [p for p in inspect.signature(function).parameters.values() if p.default != p.empty]
    options = [option for option in options if option.name != "reference"]
    assert {"measure", "min_freq", "top", "jobs"} <= {option.name for option in options}
    assert {option.kind for option in options} == {inspect.Parameter.KEYWORD_ONLY}
