import re

import pytest

from assoc_collocations import collocations
from assocmeasures import AssocError, AssocWarning, Corpus, UsageError, concordance


def lines(corpus, **options):
    return [tuple(row.values()) for row in concordance(corpus, **options).to_pylist()]


@pytest.mark.parametrize(
    ("text", "node", "expected"),
    [
        ("a (CAFE\u0301) b", "café", ("a (", "CAFE\u0301", ") b")),
        ("It isn’t.", "isn't", ("It", "isn’t", ".")),
        ("ducks/DUCK--duckling", "duck", ("ducks/", "DUCK", "--duckling")),
        ("co\u00adop\u00a0x", "co*p", ("", "co\u00adop", "x")),
        ("ΟΔΟΣ.Α", "οδος", ("", "ΟΔΟΣ", ".Α")),
        ("aaaa bbbb cccc duck dddd eeee ffff", "duck", ("bbbb cccc", "duck", "dddd eeee")),
    ],
)
def test_the_original_spelling_and_context(text, node, expected):
    assert lines(Corpus.from_texts(["", f"x\n{text}"]), node=node, width=12) == [
        ("text 2", 2, *expected)
    ]


def test_wrapped_text_has_context_across_lines_and_true_line_numbers(write):
    write("t.txt", "Title\r\n\r\nA lame\r\nduck swam\r\naway. Duck!\r\n")
    assert lines(Corpus("t.txt", line_breaks="space"), node="duck", near="lame", window=1) == [
        ("t.txt", 4, "A lame", "duck", "swam away. Duck!")
    ]


def test_nothing_found_or_nothing_asked():
    corpus = Corpus.from_texts(["a lame duck"])
    with pytest.warns(AssocWarning, match="has duck near goose"):
        assert lines(corpus, node="duck", near="goose") == []
    for options in ({}, {"node": "duck", "window": 2}):
        with pytest.raises(UsageError):
            concordance(corpus, **options)


def test_a_node_that_is_not_found_is_named_beside_those_that_are():
    with pytest.warns(AssocWarning, match="has goose"):
        assert len(lines(Corpus.from_texts(["a duck"]), node="duck,goose")) == 1


@pytest.mark.parametrize("entry", ["c++", "vitamin c"])
def test_a_node_that_can_never_be_a_token_is_refused(entry):
    corpus = Corpus.from_texts(["He took vitamin c and wrote c++."])
    for job, options in [
        (concordance, {"node": entry}),
        (concordance, {"node": "took", "near": entry}),
        (collocations, {"node": entry}),
    ]:
        with pytest.raises(AssocError, match=re.escape(repr(entry))):
            job(corpus, **options)
