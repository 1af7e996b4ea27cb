import gc
import tempfile

import pytest

from assoc_collocations import collocations
from assoc_keywords import keywords
from assocmeasures import AssocWarning, Corpus, InputError, UsageError
from plain import by


def pairs(corpus, **options):
    rows = by(collocations(corpus, min_freq=1, **options), "w1", "w2")
    return {" ".join(pair): row["f"] for pair, row in rows.items()}


def test_files_folders_and_globs(write, tmp_path):
    write("c/a [1].txt", "red wine")
    write("c/deep/b.txt", "green tea")
    write("c/.hidden/x.txt", "junk here")
    write("c/.junk", "junk here")
    (tmp_path / "c/deep/loop").symlink_to(tmp_path / "c")
    both = {"red wine": 1, "green tea": 1}
    assert pairs("c") == pairs(tmp_path / "c") == pairs(["c/a [1].txt", "c/d*/*.txt"]) == both
    assert pairs(Corpus("c/a [1].txt", "c/deep/b.txt")) == both
    assert pairs(["c", "c/deep/b.txt"]) == both


@pytest.mark.parametrize("path", ["missing.txt", "*.none", "empty", "blank.txt", "", "Some prose."])
def test_a_missing_or_empty_corpus_is_named(path, write, tmp_path):
    (tmp_path / "empty").mkdir()
    write("blank.txt", " \n...\n")
    with pytest.raises(InputError) as caught:
        collocations(path)
    assert path in str(caught.value)


@pytest.mark.parametrize("tokenizer", ["words", "whitespace"])
@pytest.mark.parametrize("bad", [b"caf\xe9 noir", b"a\0b", b"cut \xe2\x82"])
def test_a_file_that_does_not_decode_is_named_with_its_line(bad, tokenizer, write):
    write("c/a.txt", "good text\n")
    write("c/b.txt", b"some more good text\n" * 4000 + bad)
    with pytest.raises(InputError, match=r"b\.txt, line 4001: .*--encoding"):
        collocations(Corpus("c", tokenizer=tokenizer))


def test_another_encoding_is_named_and_never_guessed(write):
    write("t.txt", "café noir".encode("cp1252"))
    assert pairs(Corpus("t.txt", encoding="cp1252")) == {"café noir": 1}
    with pytest.raises(InputError, match="line 1: this is not utf-16"):
        pairs(Corpus("t.txt", encoding="utf-16"))


def test_a_generator_can_be_asked_twice_and_leaves_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    corpus = Corpus.from_texts(text for text in ["Green tea", "green tea"])
    assert pairs(corpus) == pairs(corpus) == {"green tea": 2}
    assert any(tmp_path.iterdir())
    del corpus
    gc.collect()
    assert not any(tmp_path.iterdir())


def test_tokens_are_taken_as_they_are():
    assert list(
        by(collocations(Corpus.from_tokens([["New York", "\n"]]), min_freq=1), "w1", "w2")
    ) == [("New York", "\n")]


@pytest.mark.parametrize(
    ("make", "error"),
    [
        (lambda: Corpus.from_texts("one string"), UsageError),
        (lambda: Corpus.from_tokens(["not", "lists"]), UsageError),
        (lambda: Corpus([["lists", "of", "tokens"]]), UsageError),
        (lambda: Corpus.from_texts([], tokenizer="nonesuch"), UsageError),
        (lambda: Corpus.from_texts({"id": "text"}), UsageError),
        (lambda: Corpus.from_tokens([[["a", "DET"]]]), UsageError),
        (lambda: Corpus.from_texts([], stopwords=True), UsageError),
        (lambda: Corpus("a text in the place of a path " * 50), InputError),
        (lambda: Corpus.from_texts(["a", None]), InputError),
        (lambda: Corpus.from_texts(["a\0b"]), InputError),
        (lambda: Corpus.from_tokens([[1, 2]]), InputError),
        (lambda: collocations(Corpus.from_texts([])), InputError),
        (lambda: collocations(Corpus.from_tokens([])), InputError),
    ],
)
def test_wrong_input_from_python_gets_our_errors(make, error):
    with pytest.raises(error):
        make()


def test_stop_words_may_come_with_the_corpus_or_with_the_question(write):
    text = ["The cup of green tea isn’t hot"]
    expected = {"green tea": 1}
    assert pairs(Corpus.from_texts(text, stopwords="english")) == expected
    assert pairs(Corpus.from_texts(text, keep_case=True), stopwords="english") == expected
    write("stop.txt", "\ufeff# mine\r\n THE \r\n\r\nisn’t  # too\r\n")
    assert pairs(Corpus.from_texts(text, stopwords=["o*"]), stopwords="stop.txt") == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no file lists/stop.txt"),
        ("a\nb\t12\n", "line 2"),
        (b"a\n\xe9", "line 2.*--encoding"),
    ],
)
def test_a_bad_word_list_is_never_taken_for_words(content, message, write):
    if content:
        write("lists/stop.txt", content)
    with pytest.raises(InputError, match=message):
        pairs(Corpus.from_texts(["a b"]), stopwords="lists/stop.txt")


def test_sides_that_are_read_differently_are_refused():
    with pytest.raises(InputError, match="capitals"):
        keywords(Corpus.from_texts(["Tea"]), Corpus.from_tokens([["Tea"]]), min_freq=1)


def test_a_stop_list_that_matches_nothing_gets_a_warning():
    with pytest.warns(AssocWarning, match=r"No stop word \(germen\)"):
        pairs(Corpus.from_texts(["der Tee"]), stopwords="germen")
