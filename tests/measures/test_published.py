import math

import pytest

from assocmeasures import evaluate, rank
from plain import by, column


def test_baronis_pmi(reference):
    result = rank(reference / "gold/baroni-bnc-verb-noun.tsv", measure="pmi", log_base=10)
    assert len(result) == 21
    assert column(result, "pmi") == pytest.approx(column(result, "printed_score"), abs=1e-4)


def test_baronis_order_by_g2(reference):
    path = reference / "gold/baroni-bnc-verb-noun.tsv"
    printed = [line.split("\t")[:2] for line in path.read_text().splitlines()[11:21]]
    assert (printed[0], printed[-1]) == (["take", "place"], ["give", "rise"])
    assert [[row["verb"], row["noun"]] for row in rank(path, top=10).to_pylist()] == printed


def test_dunnings_g2(reference):
    result = rank(reference / "gold/dunning-1993.tsv")
    assert column(result, "llr") == pytest.approx(column(result, "printed_g2"), abs=0.005)


def same(score, row):
    return score


UCS = {
    "frequency": ("frequency", same),
    "pmi": ("MI", same),
    "mi2": ("MI2", same),
    "mi3": ("MI3", same),
    "lmi": ("local.MI", same),
    "mutual_information": ("average.MI", lambda score, row: abs(score) * row["N"] * math.log10(2)),
    "llr": ("log.likelihood", same),
    "simple_ll": ("simple.ll", same),
    "poisson_stirling": ("Poisson.Stirling", lambda score, row: score / math.log(10)),
    "t_score": ("t.score", same),
    "z_score": ("z.score", same),
    "chi2": ("chi.squared", same),
    "chi2_yates": ("chi.squared.corr", same),
    "fisher": ("Fisher.pv", same),
    "log_odds": ("odds.ratio", same),
    "odds_ratio": ("odds.ratio", lambda score, row: math.log10(score)),
    "dice": ("Dice", same),
    "jaccard": ("Jaccard", same),
    "cosine": ("gmean", same),
    "min_sensitivity": ("MS", same),
}


def close(value):
    return pytest.approx(value, rel=1e-9, abs=1e-9)


@pytest.mark.parametrize("measure", UCS)
def test_ucs(reference, measure):
    name, convert = UCS[measure]
    table = reference / "gold/ucs-gold-100.ds"
    rows = rank(table, measure=[measure, "pmi"], log_base=10).to_pylist()
    assert len(rows) == 94
    others = [r for r in rows if convert(r[measure], r) != close(r[f"am.{name}"])]
    if measure == "chi2_yates":  # UCS's correction does not stop at 0.
        assert [row[measure] for row in others] == [0] * 22
    elif name == "odds.ratio":  # With a zero cell, ours is UCS's discounted one.
        assert len(others) == 8
        assert [convert(r[measure], r) for r in others] == close(
            [r[f"am.{name}.disc"] for r in others]
        )
    else:
        assert others == []


def test_ucs_relative_risk_is_ours_on_the_transposed_table(reference):
    table = rank(reference / "gold/ucs-gold-100.ds").rename_columns({"f1": "f2", "f2": "f1"})
    result = rank(table, measure="relative_risk")
    ours = [math.log10(risk) for risk in column(result, "relative_risk")]
    theirs = [math.inf if x == 10_000_000 else x for x in column(result, "am.relative.risk")]
    assert ours == close(theirs)


def test_average_precision_on_krenns_collocations(reference):
    expected = {"llr": 0.289, "t_score": 0.286, "pmi": 0.210, "dice": 0.134}
    result = evaluate(
        reference / "gold/krenn_pp_verb.ds", measure=sorted(expected), gold_column="b.TP"
    )
    assert column(result, "measure") == list(expected)
    assert column(result, "ap") == pytest.approx(list(expected.values()), abs=0.0005)


@pytest.mark.parametrize(
    ("corpus", "experiment", "figures"),
    [  # Valentini et al. (2023), Table 1: r and weighted r for PMI, GloVe and SGNS.
        ("subs", "glasgow", [0.58, 0.58, 0.49, 0.69, 0.55, 0.72]),
        ("subs", "names", [0.80, 0.84, 0.74, 0.82, 0.81, 0.77]),
        ("subs", "occupations", [0.66, 0.81, 0.67, 0.83, 0.79, 0.89]),
        ("wiki2014", "glasgow", [0.50, 0.44, 0.44, 0.59, 0.50, 0.66]),
        ("wiki2014", "names", [0.78, 0.75, 0.74, 0.79, 0.77, 0.76]),
        ("wiki2014", "occupations", [0.69, 0.79, 0.70, 0.67, 0.70, 0.78]),
    ],
)
def test_the_correlations_of_valentini_et_al(reference, write, corpus, experiment, figures):
    header, *lines = (reference / "gold/valentini-2023-results.csv").read_text().splitlines(True)
    write("t.csv", header + "".join(x for x in lines if f",{corpus},{experiment}-gender," in x))
    scores = ["bias_pmi", "bias_glovewc", "bias_sgns"]
    result = evaluate(
        "t.csv", score=scores, se="lor_se,se_glovewc,se_sgns", gold_column="external_score"
    )
    ours = [by(result, "measure")[score][r] for score in scores for r in ("r", "weighted_r")]
    assert ours == pytest.approx(figures, abs=0.01)
