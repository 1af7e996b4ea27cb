"""`rank` on our own results, and `keywords` against a list that was cut."""

import math

import pyarrow as pa
import pytest
from scipy import stats

from assoc_bias import bias
from assoc_collocations import collocations
from assoc_keywords import keywords
from assocmeasures import Corpus, InputError, Measure, UsageError, rank
from plain import by, column

TARGET = ["tea tea tea x y", "tea x y tea", "tea tea x burst burst burst burst burst"] * 3
REFERENCE = ["x x y milk", "x y y tea milk", "milk x"] * 3


def stored_tests(result):
    return {word: (row["p"], row["log10_p"], row["q"]) for word, row in by(result, "word").items()}


def test_rank_keeps_the_stored_tests_keywords_and_cuts_by_them():
    result = keywords(Corpus.from_texts(TARGET), Corpus.from_texts(REFERENCE))
    again = rank(result, measure="log_odds")
    assert stored_tests(again) == stored_tests(result)
    assert "ci_low" not in again.column_names
    passing = {word for word, (*_, q) in stored_tests(result).items() if q <= 0.01}
    assert 0 < len(passing) < len(result)
    assert set(column(rank(result, measure="pmi", max_q=0.01), "word")) == passing
    with pytest.raises(UsageError, match="give --sort interval to the command that made it"):
        rank(result, measure="log_ratio", sort="interval")


def test_in_a_file_of_the_first_release_the_columns_by_document_are_the_tests(write):
    header = "word f_target n_target f_reference n_reference p log10_p q se_doc p_doc q_doc"
    rows = [
        "burst 20 100 0 100 1e-7 -7 2e-7 8.2 0.1 0.3",
        "spread 20 100 0 100 1e-7 -7 2e-7 2 0.01 0.02",
    ]
    path = write("old.tsv", "\n".join([header, *rows]).replace(" ", "\t"))
    assert stored_tests(rank(path)) == {"burst": (0.1, -1, 0.3), "spread": (0.01, -2, 0.02)}
    assert column(rank(path, max_q=0.05), "word") == ["spread"]
    assert not [name for name in rank(path).column_names if name.endswith("_doc")]


@pytest.mark.parametrize("prior", ["proportional", "paper"])
def test_rank_keeps_a_bias_with_its_prior(prior):
    text = Corpus.from_texts(["she codes", "he took vitamin c", "he codes"])
    result = bias(text, a="she", b="he", c="codes,vitamin,absent", prior=prior)
    assert column(rank(result, measure="bias"), "bias") == column(result, "bias")
    in_bits = by(rank(result, measure="bias", log_base=2), "word")["vitamin"]["bias"]
    assert in_bits == pytest.approx(by(result, "word")["vitamin"]["bias"] / math.log(2))
    smoothed = by(rank(result, measure="bias", smoothing=1), "word")["vitamin"]["bias"]
    assert smoothed == pytest.approx(math.log((1 / 3) / (2 / 6)))


def test_a_cut_list_of_pairs_has_a_q_only_if_it_records_its_tests():
    text = Corpus.from_texts(["strong tea"] * 9 + ["weak milk"] * 6 + ["a b", "c d", "e f"])
    cut = collocations(text, significance=True)
    assert column(rank(cut, significance=True), "q") == column(cut, "q")
    assert column(cut, "q")[0] == pytest.approx(
        min(25 * column(cut, "p")[0], 12.5 * column(cut, "p")[1])
    )
    bare = cut.replace_schema_metadata()
    assert column(rank(bare, significance=True), "q") == [None, None]
    with pytest.raises(InputError, match="the number of tests is unknown"):
        rank(bare, max_q=0.05)


@pytest.mark.parametrize("list_first", [False, True])
def test_a_cut_lists_least_count_stands_in_for_the_words_that_it_lacks(list_first):
    text = Corpus.from_texts(["scone " * 60 + "crumb " * 5 + "rare " + "the " * 934])
    sides, size = [text, {"the": 9000, "tea": 100}], {"reference_size": 10_000}
    own = "f_reference"
    if list_first:
        sides, size, own = sides[::-1], {"target_size": 10_000}, "f_target"
    result = keywords(*sides, **size)
    for rows in (by(result, "word"), by(rank(result, measure="log_ratio"), "word")):
        assert set(rows) == {"scone", "crumb", "the", "tea"}
        assert (rows["scone"][own], rows["crumb"][own]) == (100, 100)
        assert abs(rows["scone"]["log_ratio"]) == pytest.approx(math.log2(6))
        assert (rows["crumb"]["log_ratio"], rows["crumb"]["p"]) == (None, None)
        assert "was cut" in rows["scone"]["note"]
        assert not rows["the"]["note"]
    assert result.column_names[-1] == "note"


def test_a_plugins_measure_is_tested_against_its_score_at_independence():
    lift = Measure("mine", lambda t: t.o11 / t.e11, se=lambda t: t.o11**0.5 / t.e11)
    cells = {"O11": [100, 144, 64], "O12": [100, 56, 136], "O21": [100, 56, 136]}
    table = pa.table({"item": ["even", "more", "less"], **cells, "O22": cells["O11"]})
    result = rank(table, measure=lift, significance=True, sort="interval")
    assert column(result, "item") == ["more", "even", "less"]
    assert column(result, "p") == pytest.approx(2 * stats.norm.sf([44 / 12, 0, 36 / 8]))
