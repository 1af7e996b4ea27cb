"""Sides that were split in different ways at hyphens or elisions give no false keywords."""

import pytest

from assoc_keywords import keywords
from assocmeasures import Corpus

pytestmark = pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning")

FRENCH = "L'eau monte et l'eau descend"


def counts(target, reference):
    rows = keywords(target, reference, min_freq=1, documents="none").to_pylist()
    return {row["word"]: (row["f_target"], row["f_reference"]) for row in rows}


@pytest.fixture
def listed(write):
    def listed(f, name="list.tsv"):
        return write(name, "word\tf\n" + "".join(f"{word}\t{n}\n" for word, n in f.items()))

    return listed


@pytest.mark.parametrize("others", [0, 3000])
def test_a_list_that_was_split_at_hyphens(listed, others):
    f = {"to": 9, "morrow": 2, "go": 1} | {f"w{i}x": 1 for i in range(others)}
    for target in Corpus.from_texts(["Go to-morrow"]), listed({"go": 1, "to-morrow": 1}, "t.tsv"):
        found = counts(target, listed(f))
        assert (found["to"], found["morrow"], "to-morrow" in found) == ((1, 9), (1, 2), False)


@pytest.mark.parametrize("f", [{"to": 9, "morrow": 1, "well-known": 1}, {"to": 9, "go": 1}])
def test_a_list_that_does_not_show_it(listed, f):
    assert counts(Corpus.from_texts(["Go to-morrow"]), listed(f))["to-morrow"] == (1, 0)


@pytest.mark.parametrize(
    ("f", "article"),
    [
        ({"l'eau": 4, "l'air": 3, "eau": 1, "et": 1}, "l'"),
        ({"l’": 7, "eau": 5, "air": 3, "et": 1}, "l'"),
        ({"l": 7, "qu": 2, "eau": 5, "air": 3, "et": 1}, "l"),
    ],
)
def test_a_list_with_elisions_in_any_form(listed, f, article):
    found = counts(Corpus.from_texts([FRENCH]), listed(f))
    assert (found[article], found["eau"]) == ((2, 7), (2, 5))


@pytest.mark.parametrize(
    ("tokens", "word"), [(["l'eau", "et", "l'air"], "l'eau"), (["l'", "eau", "et"], "eau")]
)
def test_ready_made_tokens_with_elisions_in_either_form(tokens, word):
    assert counts(Corpus.from_texts([FRENCH]), Corpus.from_tokens([tokens]))[word] == (2, 1)


def test_a_list_keeps_its_emoji_and_hashtags(listed):
    found = counts(Corpus.from_texts(["#tea 😂 :)"]), listed({"#tea": 5, "😂": 3, ":)": 2, "a": 1}))
    assert [found[word] for word in ("#tea", "😂", ":)")] == [(1, 5), (1, 3), (1, 2)]
