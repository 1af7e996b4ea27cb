"""An entry of a word list never stands for another word."""

import re

import pytest

from assoc_bias import bias
from assocmeasures import AssocWarning, Corpus, InputError, Tokenizer, frequencies
from assocmeasures.text import blocks
from assocmeasures.text.tokenizers import APOSTROPHES, Spelling
from plain import by, column

ODD = ["c++", "c#", ".net", "100%", "$5", "-ing", "ill.", "$me*"]
TEXT = "she codes c net metoo name 100 5 ing ill s\nhe codes"
CORPUS = Corpus.from_texts([TEXT])


def test_a_target_keeps_its_row_without_a_score():
    rows = by(bias(CORPUS, a="she", b="he", c=[*ODD, "c"]), "word")
    assert rows.pop("c")["f_a"] == 1
    assert set(rows) == set(ODD)
    for row in rows.values():
        assert (row["f_a"], row["bias"]) == (0, None)
        assert "drops its punctuation" in row["note"]


def test_a_stop_word_removes_nothing():
    assert set(column(frequencies(CORPUS, stopwords=[*ODD, "he"]), "word")) == (
        set(TEXT.split()) - {"he"}
    )


@pytest.mark.parametrize("entry", [*ODD, "c++.net", "vitamin c++"])
def test_a_word_of_a_group_is_an_error(entry):
    with pytest.raises(InputError, match=f"-a has .{re.escape(entry)}.*--tokenizer"):
        bias(CORPUS, a=["she", entry], b="he", c="codes")


def test_tokens_that_keep_their_marks_are_found():
    corpus = Corpus.from_texts(["she c++ c++ c\nhe c#"], tokenizer="whitespace")
    rows = by(bias(corpus, a="she", b="he,c#", c="c++"), "word")
    assert rows["c++"]["f_a"] == 2


def test_a_plugins_tokenizer_that_drops_marks_silently():
    spelling = Spelling(Tokenizer("tags", re.compile(r"#?\w+").findall), False, False)
    assert [spelling.normalise(word) for word in ("C++", "#MeToo")] == ["c++", "#metoo"]
    assert [spelling.loses_marks(word) for word in ("C++", "#MeToo")] == [True, False]


def test_quotes_and_the_stop_of_a_title_change_no_word():
    corpus = Corpus.from_texts(["She met Mrs. Li, a nurse and pilot, etc. He met Mr. Li."])
    result = bias(corpus, a="Mrs.", b="Mr.", c=['"nurse"', "‘pilot’", "etc."])
    assert {word: row["f_a"] for word, row in by(result, "word").items()} == dict.fromkeys(
        ["nurse", "pilot", "etc"], 1
    )


@pytest.mark.parametrize("block", [8, 1 << 19])
def test_initials_are_not_found_within_longer_ones(block, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", block)
    text = "She left the U.S.S.R. and N.B.C. today\nHe says in the U.S. a man lived in B.C. days"
    rows = by(bias(Corpus.from_texts([text]), a="she", b="he", c="U.S.,B.C.", window=20), "word")
    assert [(row["f_a"], row["f_b"]) for row in rows.values()] == [(0, 1), (0, 1)]


def test_a_dict_names_pools():
    named = bias(CORPUS, a={"women": ["she"]}, b="he", c={"it": ("codes", "net"), "x": "c"})
    assert named.equals(bias(CORPUS, a="she", b="he", c=["it = codes+net", "x = c"]))
    with pytest.warns(AssocWarning, match=r"pools.*c\+\+"):
        assert column(bias(CORPUS, a="she", b="he", c={"it": ["c++", "net"]}), "f_a") == [1]


@pytest.mark.parametrize("copies", [1, 200])
def test_the_tokenizer_that_splits_at_apostrophes(copies):
    chunks = "\0".join(["Didn’t", "o'clock,", "'well-known'", "l'été"] * copies)
    marked = Spelling(APOSTROPHES, False, False).mark_up(chunks).replace("\0", " ")
    assert " ".join(marked.split()) == " ".join(["didn t o clock well-known l été"] * copies)
