"""In Python, `tokenizer` takes a function."""

from functools import partial

import pytest

from assoc_bias import bias
from assoc_keywords import keywords
from assocmeasures import AssocError, Corpus, Tokenizer, UsageError, concordance, frequencies
from assocmeasures.tables.results.record import settings_of
from plain import column


def slashes(chunk):
    return chunk.split("/")


def whitespace(chunk):
    return chunk.split("/")


@pytest.mark.parametrize(
    ("tokenizer", "name"),
    [
        (slashes, "slashes"),
        (lambda chunk: chunk.split("/"), "<lambda>"),
        (partial(str.split, sep="/"), "split"),
        (Tokenizer("mine", slashes), "mine"),
        (whitespace, "whitespace (a function)"),
    ],
)
def test_it_splits_and_is_recorded_by_name(tokenizer, name, write):
    table = write("t.csv", "text\nC++/b b/a\n")
    for corpus in (
        Corpus(write("t.txt", "C++/b b/a"), tokenizer=tokenizer),
        Corpus.from_texts(["C++/b b/a"], tokenizer=tokenizer),
        Corpus.from_table(table, tokenizer=tokenizer),
    ):
        result = frequencies(corpus)
        assert column(result, "word") == ["b", "a", "c++"]
        assert settings_of(result)["corpus"]["tokenizer"] == name
        assert " at 0x" not in str(result.schema.metadata)
        assert len(concordance(corpus, node="c++")) == 1


@pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning")
def test_the_other_jobs_take_it():
    one, two = (Corpus.from_texts([t], tokenizer=slashes) for t in ("she/c++ he/tea", "he/tea"))
    assert column(keywords(one, two, min_freq=1, top=2), "word") == ["c++", "she"]
    assert "c++" in str(bias(one, a="she", b="he", c=["c++"]).to_pylist())


def test_what_is_no_tokenizer():
    with pytest.raises(UsageError, match="a name or a function, not 3"):
        Corpus.from_texts(["tea"], tokenizer=3)
    with pytest.raises(AssocError, match=r"tokenizer lower failed.*a list of strings"):
        frequencies(Corpus.from_texts(["tea"], tokenizer=str.lower))
