import math
import random
from functools import partial

import numpy as np
import pytest
from mpmath import mp
from scipy import stats

from assocmeasures import AssocWarning, InputError, Tables, UsageError, rank
from plain import by, cell_table, exact_log_fisher, exact_scores

INF = math.inf


def random_tables(count):
    """N from 100 to 1e13. Every second table is within a few deviations of independence."""
    rng = random.Random(1)
    while count:
        n = round(10 ** rng.uniform(2, 13))
        r1, c1 = (round(n * 10 ** rng.uniform(-rng.choice([1, 8]), 0)) for _ in "rc")
        e11 = r1 * c1 / n
        spread = rng.gauss(0, 10 ** rng.uniform(-3, 1)) * math.sqrt(e11)
        o11 = round(e11 + spread if count % 2 else min(r1, c1) * 10 ** rng.uniform(-6, 0))
        cells = (o11, r1 - o11, c1 - o11, n - r1 - c1 + o11)
        if min(cells) > 0:
            count -= 1
            yield cells


TABLES = list(random_tables(1500))
EXACT = [exact_scores(*cells) for cells in TABLES]


def scored(cells, measure, **options):
    return rank(cell_table(cells), measure=measure, **options).to_pylist()[0]


@pytest.mark.parametrize("measure", EXACT[0])
def test_scores_agree_with_exact_arithmetic(measure):
    rows = by(rank(cell_table(*TABLES), measure=measure), "item")
    ours = [rows[f"r{i}"][measure] for i in range(len(TABLES))]
    assert ours == pytest.approx([float(e[measure]) for e in EXACT], rel=1e-9, abs=1e-9)


def test_log10_p_agrees_with_exact_arithmetic_also_where_p_underflows():
    rows = by(rank(cell_table(*TABLES), significance=True), "item")
    exact = [float(mp.log10(mp.erfc(mp.sqrt(abs(e["llr"]) / 2)))) for e in EXACT]
    assert min(exact) < -1e6
    ours = [rows[f"r{i}"]["log10_p"] for i in range(len(TABLES))]
    assert ours == pytest.approx(exact, rel=1e-9, abs=1e-9)


def test_fisher_agrees_with_an_exact_sum():
    tables = [cells for cells in TABLES if min(cells) < 1e8]
    tables += [(420 + k, 400_000, 400_000, 381_000_000) for k in range(-120, 120, 7)]
    rows = by(rank(cell_table(*tables), measure="fisher"), "item")
    exact = [float(-exact_log_fisher(*cells) / mp.log(10)) for cells in tables]
    ours = [rows[f"r{i}"]["fisher"] for i in range(len(tables))]
    assert ours == pytest.approx(exact, rel=1e-9, abs=1e-300)


def test_p_values_agree_with_scipy_on_all_small_tables():
    tables = [cells for cells in np.ndindex(5, 5, 5, 5) if min(cells[::3]) + min(cells[1:3])]
    peers = {
        "fisher": lambda t: stats.fisher_exact(t, alternative="greater").pvalue,
        "chi2": lambda t: stats.chi2_contingency(t, correction=False).pvalue,
        "chi2_yates": lambda t: stats.chi2_contingency(t).pvalue,
    }
    for measure, peer in peers.items():
        rows = by(rank(cell_table(*tables), measure=measure, significance=True), "item")
        ours = [rows[f"r{i}"]["p"] for i in range(len(tables))]
        assert ours == pytest.approx([peer(np.reshape(t, (2, 2))) for t in tables], rel=1e-9)


@pytest.mark.parametrize("measure", EXACT[0])
def test_only_a_test_statistic_or_a_standard_error_gives_a_p(measure):
    tested = partial(scored, (14, 86, 40, 160), measure, significance=True)
    if measure.startswith(("llr", "chi2", "simple_ll")):
        assert tested()["p"] == pytest.approx(stats.chi2.sf(abs(tested()[measure]), 1))
    elif measure in ("z_score", "weighted_log_odds"):
        assert tested()["p"] == pytest.approx(2 * stats.norm.sf(abs(tested()[measure])))
    elif measure in ("odds_ratio", "log_odds", "log_ratio", "bias", "prr"):
        assert 0 < tested()["p"] < 1
    else:
        with pytest.raises(UsageError, match="needs a measure that has a p-value"):
            tested()


def test_lrc_agrees_with_scipys_exact_interval():
    rng = random.Random(5)
    counts = [0, 1, 4, 30, 900]
    tables = [(a, rng.choice(counts[2:]) * 9, c, 5000) for a in counts for c in counts if a + c]
    rows = by(rank(cell_table(*tables), measure="lrc:alpha=0.05", smoothing=3), "item")
    for i, (a, b, c, d) in enumerate(tables):
        ends = np.array(stats.binomtest(a, a + c).proportion_ci(1 - 0.05 / len(tables)))
        with np.errstate(divide="ignore"):
            low, high = np.log2(ends / (1 - ends) * (c + d) / (a + b))
        assert rows[f"r{i}"]["lrc:alpha=0.05"] == pytest.approx(min(max(low, 0), high), abs=1e-7)


def test_lrc_keeps_its_digits_where_the_share_is_nearly_1():
    """With no miss, the lower limit of the share is the hits' root of the tail's level."""
    share = mp.root(mp.mpf("0.0005"), 10**12)
    expected = float(mp.log(share / (1 - share), 2))
    assert scored((10**12, 0, 0, 10**12), "lrc")["lrc"] == pytest.approx(expected, rel=1e-9)


def test_the_log_base_rescales_the_logarithms_and_nothing_else():
    names, cells = [*EXACT[0], "fisher", "lrc"], (30, 70, 10, 190)
    two, ten = (scored(cells, names, log_base=base) for base in (2, 10))
    changed = {name: two[name] / ten[name] for name in names if two[name] != ten[name]}
    logarithms = ["pmi", "ppmi", "lmi", "mi2", "mi3", "log_odds", "log_ratio", "lrc", "bias"]
    assert changed == pytest.approx(dict.fromkeys(logarithms, math.log2(10)))


def test_intervals_agree_with_scipy():
    cells = (30, 70, 10, 190)
    options = {"significance": True, "confidence": 0.9}
    odds = stats.contingency.odds_ratio([cells[:2], cells[2:]], kind="sample")
    row = scored(cells, "odds_ratio,pmi", log_base=10, **options)
    assert (row["ci_low"], row["ci_high"]) == pytest.approx(odds.confidence_interval(0.9))
    assert row["p"] == scored(cells, "log_odds", **options)["p"]
    risk = stats.contingency.relative_risk(30, 100, 10, 200).confidence_interval(0.9)
    row = scored(cells, "log_ratio", **options)
    assert (2 ** row["ci_low"], 2 ** row["ci_high"]) == pytest.approx(risk)
    assert scored(cells, "prr", **options)["p"] == pytest.approx(row["p"])
    row = scored(cells, "prr", **options)
    assert (row["ci_low"], row["ci_high"]) == pytest.approx(risk)


@pytest.mark.parametrize(
    ("cells", "measure", "expected"),
    [
        ((0, 10, 5, 5), "pmi", -INF),
        *(((0, 10, 5, 5), name, 0) for name in ("lmi", "lift", "prr")),
        ((5, 5, 0, 10), "prr", INF),
        ((0, 10, 5, 5), "bias", -INF),
        ((5, 5, 0, 10), "bias", INF),
        ((0, 10, 5, 5), "odds_ratio", 0.5 * 5.5 / (10.5 * 5.5)),
        ((5, 5, 0, 10), "log_ratio", math.log2(10)),
        ((5, 0, 0, 5), "llr", 20 * math.log(2)),
        *(((3, 1, 0, 0), name, 0) for name in ("llr", "llr_2term", "llr_williams", "chi2", "lrc")),
        *(((0, 10, 5, 5), name, -INF) for name in ("mi2", "mi3", "log_dice", "t_score")),
        *(((0, 10, 5, 5), name, 0) for name in ("ppmi", "poisson_stirling", "fisher", "cosine")),
        ((0, 10, 5, 5), "npmi", -1),
        ((7, 0, 0, 0), "npmi", 1),
        ((0, 10, 5, 5), "simple_ll", -5),
        ((0, 10, 5, 5), "percent_diff", -100),
        ((5, 5, 0, 10), "percent_diff", INF),
        ((5, 5, 0, 10), "simple_maths", 500_001),
        ((5, 5, 5, 0), "fisher", 0),
        # A 0.5 stops at independence, from either side and with an empty column.
        ((0, 10, 1, 10**6), "log_odds", 0),
        ((1, 10**6, 0, 10), "log_odds", 0),
        ((10, 0, 10**6, 1), "odds_ratio", 1),
        ((1, 10**6, 0, 10), "log_ratio", 0),
        ((0, 10, 0, 1000), "log_ratio", 0),
    ],
)
def test_zero_cells(cells, measure, expected):
    assert scored(cells, measure)[measure] == pytest.approx(expected)


@pytest.mark.parametrize("measure", ["bias", "prr"])
@pytest.mark.parametrize("cells", [(5, 5, 0, 10), (0, 10, 5, 5)])
def test_a_rate_of_zero_has_no_inference(cells, measure):
    row = scored(cells, measure, significance=True)
    assert [row[name] for name in ("se", "ci_low", "ci_high", "p", "q")] == [None] * 5


@pytest.mark.parametrize(
    ("cells", "name"),
    [*(((0, 9, 0, 9), name) for name in ("bias", "prr", "lift")), ((0, 0, 1, 9), "log_ratio")],
)
def test_an_undefined_score_is_empty_and_not_silent(cells, name):
    with pytest.warns(AssocWarning, match=f"{name} is undefined"):
        assert scored(cells, ["llr", name])[name] is None


def test_tables_are_derived_read_only_and_checked():
    own = np.array([30.0])
    t = Tables(own, [70], [10], [190])
    assert [x[0] for x in (t.r1, t.r2, t.c1, t.c2, t.n)] == [100, 200, 40, 260, 300]
    expected = stats.contingency.expected_freq([[30, 70], [10, 190]]).ravel()
    assert [x[0] for x in (t.e11, t.e12, t.e21, t.e22)] == pytest.approx(expected)
    assert [x.flags.writeable for x in (t.o11, t.e11, own)] == [False, False, True]
    for bad in (-1, math.nan, INF):
        with pytest.raises(InputError):
            Tables([bad], [1], [1], [1])


@pytest.mark.parametrize(("hits", "misses"), [(1000, 10**9), (10**9, 999), (1000, 69057333)])
def test_lrc_finds_the_roots_that_scipys_inverse_misses(hits, misses):
    row = scored((hits, hits, misses, 10**13 - misses), "lrc")
    odds = mp.mpf(2) ** row["lrc"] * 2 * hits / 10**13
    share, n = odds / (1 + odds), hits + misses
    rare, most = (share, hits - 1) if hits < misses else (1 - share, misses)
    below = sum(mp.binomial(n, k) * rare**k * (1 - rare) ** (n - k) for k in range(most + 1))
    assert float(1 - below if hits < misses else below) == pytest.approx(0.0005, rel=1e-6)
