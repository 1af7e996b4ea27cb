"""How the two sides of keywords are made comparable, or refused."""

import os
import re
from collections import Counter

import pyarrow as pa
import pytest

from assoc_keywords import keywords
from assoc_keywords.options import UNITS, Sides
from assoc_keywords.sides import opened_sides
from assocmeasures import Corpus, InputError
from plain import by, column

TEXT = Corpus.from_texts(["Tea, tea, tea and the coffee."])
TALK = "I didn't know. She's sure you don't."
SUBTLEX = {"you": 90, "i": 80, "s": 40, "t": 18, "don": 13, "didn": 5, "zinc": 1}
BNC = {"you": 90, "i": 80, "'s": 40, "n't": 18, "do": 13, "did": 5, "zinc": 1}
WHOLE = {"you": 90, "she's": 40, "don't": 13, "didn't": 5, "did": 2, "zinc": 1}
TREEBANK = "".join(f"{word}\tX\tx\n" for word in ["She", "'s", "sure", "I", "did", "n't"])


def counts(target, reference, **options):
    rows = by(keywords(target, reference, min_freq=1, **options), "word")
    names = ("f_target", "n_target", "f_reference", "n_reference")
    return {word: [row[name] for name in names] for word, row in rows.items()}


def listed(reference, **options):
    return opened_sides(TEXT, reference, Sides(**options), UNITS)[1].listed


def test_a_list_is_cut_if_its_own_rows_have_no_count_of_one():
    assert listed({"the": 900, "Tea": 1, "tea": 4}).most_unlisted == 0
    assert listed({"the": 900, "tea": 4, ";": 1}).most_unlisted == 0
    assert listed({"the": 900, "Tea": 3, "tea": 4}).most_unlisted == 3
    assert listed(pa.table({"word": ["the", "tea"], "f": [900, 4]})).most_unlisted == 4


def test_a_size_is_asked_for_if_over_a_twentieth_is_missing(write):
    assert listed({"the": 390, "tea": 10}).size == 400
    with pytest.raises(InputError, match=r"no count below 10.*--reference-size"):
        listed({"the": 389, "tea": 10})
    with pytest.raises(InputError, match="--target-size"):
        keywords({"the": 389, "tea": 10}, TEXT)
    assert listed({"the": 389, "tea": 10}, reference_size=500).size == 500
    assert listed(write("r.txt", "#Word Tokens: 500\n1\t30\tthe\n2\t10\ttea\n")).size == 500


def test_several_lists_of_which_some_are_cut(write):
    write("r/a.tsv", "the\t900\ntea\t5\n"), write("r/b.tsv", "the\t800\nmilk\t7\n")
    write("r/c.tsv", "the\t700\nzinc\t1\n")
    whole = listed("r")
    assert (whole.size, whole.most_unlisted) == (2413, 12)
    missing = dict(zip(whole.words.to_pylist(), whole.most_missing, strict=True))
    assert missing == {"the": 0, "tea": 7, "milk": 5, "zinc": 12}
    write("r/d.tsv", "the\t70\ntea\t60\n")
    with pytest.raises(InputError, match=r"d\.tsv has no count below 60"):
        listed("r")


@pytest.mark.parametrize("source", ["file", "texts", "table"])
def test_text_is_split_as_the_list_was(source, write, caplog):
    text = {
        "file": Corpus(write("t.txt", TALK)),
        "texts": Corpus.from_texts([TALK]),
        "table": Corpus.from_table(pa.table({"text": [TALK]})),
    }[source]
    with caplog.at_level("INFO"):
        assert counts(text, SUBTLEX)["t"] == [2, 10, 18, 247]
    assert "splits words at apostrophes" in caplog.text
    assert counts(BNC, text)["n't"] == [18, 247, 2, 10]
    assert counts(text, WHOLE)["didn't"] == [1, 7, 5, 151]


def test_a_list_that_keeps_the_apostrophe_on_one_piece():
    subtitles = {"you": 90, "'s": 40, "'t": 18, "don": 13, "didn": 5, "zinc": 1}
    assert counts(Corpus.from_texts([TALK]), subtitles)["t"] == [2, 10, 18, 167]
    french = {"l'": 50, "qu'": 20, "eau": 9, "aujourd'hui": 1}
    rows = counts(Corpus.from_texts(["L'eau qu'il a aujourd'hui"]), french)
    assert (rows["l'"], rows["aujourd'hui"]) == ([1, 6, 50, 80], [1, 6, 1, 80])


def test_letters_in_a_list_are_no_sign_of_splitting():
    assert "didn't" in counts(Corpus.from_texts([TALK]), WHOLE | {"t": 3, "don": 2, "s": 9})


def test_a_treebank_against_plain_text_and_against_a_list(write):
    treebank = write("r.vrt", TREEBANK)
    assert counts(Corpus.from_texts([TALK]), treebank)["n't"] == [2, 10, 1, 6]
    assert counts(treebank, WHOLE)["did"] == [1, 6, 7, 151 + 40 + 13 + 5]
    assert counts(write("t.txt", TALK), write("r.txt", "She 's sure I did n't"))["'s"][2] == 1


def test_key_phrases_are_split_as_the_list_was():
    pairs = {"didn t": 9, "i didn": 7, "t know": 1}
    assert counts(Corpus.from_texts([TALK]), pairs, ngram=2)["didn t"] == [1, 8, 9, 17]


@pytest.mark.parametrize(
    ("reading", "reference", "options", "message"),
    [
        ({}, {"the_AT": 60, "tea_NN1": 1}, {}, "end in tags, as 'the_at'"),
        ({}, {"the-x": 60, "tea-n": 1}, {}, "end in tags"),
        ({}, {"of the": 60, "green tea": 1}, {}, "lists phrases.*--ngram"),
        ({}, WHOLE, {"pattern": '"you"'}, "single words.*--pattern"),
        ({"keep_case": True}, TEXT, {}, "keeps capitals"),
        ({"keep_case": True}, {f"w{i}": i + 1 for i in range(100)}, {}, "keeps capitals"),
        ({"tokenizer": "whitespace"}, BNC, {}, "whole.*BNC.*--split-clitics"),
        ({"split_clitics": True}, SUBTLEX, {}, "BNC.*at apostrophes"),
    ],
)
def test_sides_that_cannot_be_compared(reading, reference, options, message):
    with pytest.raises(InputError, match=message):
        keywords(Corpus.from_texts([TALK], **reading), reference, **options)


def test_ready_made_tokens_in_lower_case_can_stand_against_text():
    assert counts(TEXT, Corpus.from_tokens([["tea", "pot"]]))["tea"] == [3, 6, 1, 2]


@pytest.mark.parametrize("name", ["a.txt", "m.txt", "z.tsv"])
def test_a_folder_of_both_lists_and_texts(name, write):
    write("r/b.txt", "Tea is hot. " * 50), write("r/n.txt", "Chapter 1\n")
    assert counts(TEXT, "r")["tea"] == [3, 6, 50, 152]
    write(f"r/{name}", "the\t600\nand\t390\ntea\t1\n")
    with pytest.raises(InputError, match=rf"list, r/{name}, and a text.*--reference-format"):
        keywords(TEXT, "r")


@pytest.fixture
def folder(write):
    for name, text in {"a": "tea tea", "b": "tea milk milk", "c": "tea rain rain rain"}.items():
        write(f"c/{name}.txt", text)
    return "c"


@pytest.mark.parametrize("includes", [False, True])
def test_a_text_against_its_folder_under_any_name(includes, folder):
    os.link("c/a.txt", "same.txt")
    for name in ("c/a.txt", "c/../c/a.txt", "same.txt"):
        assert counts(name, folder, reference_includes_target=includes)["tea"] == [2, 2, 2, 7]


def test_a_target_that_is_partly_within_the_reference(folder, write):
    target = ["c/a.txt", write("other.txt", "tea")]
    assert counts(target, folder)["tea"] == [3, 3, 2, 7]
    with pytest.raises(InputError, match=r"but not other\.txt"):
        keywords(target, folder, reference_includes_target=True)


def test_a_reference_with_nothing_left(folder):
    with pytest.raises(InputError, match="nothing is left"):
        keywords(folder, "c/a.txt")
    with pytest.raises(InputError, match="Leave out the reference"):
        keywords(folder, folder, by="file")


def test_groups_against_the_folder_that_holds_them(folder):
    result = keywords("c/[ab].txt", folder, by="file", min_freq=1)
    assert set(column(result, "n_reference")) == {4}


def test_two_columns_of_one_table_are_different_texts(write):
    path = write("t.csv", "question,answer\ntea,tea milk\n")
    sides = (Corpus(path, text_column=name) for name in ("question", "answer"))
    assert counts(*sides)["tea"] == [1, 1, 1, 2]


def test_stop_words_remove_the_pieces_of_their_contractions():
    text = Corpus.from_texts([TALK + " Let's go."])
    assert {"didn", "t", "s", "let"} & set(counts(text, SUBTLEX, stopwords="english")) == {"let"}


@pytest.mark.parametrize(
    "token", [r"[^\W_]+(?:-[^\W_]+)*", r"[^\W_]+(?=n't)|n't|'(?:s|re|ve|ll|d|m)\b|[^\W_][\w-]*"]
)
def test_no_contraction_is_a_keyword_of_a_novel_against_a_split_list(token, reference):
    novel, *others = sorted((reference / "books/novels").iterdir())
    text = " ".join(path.read_text("utf-8") for path in others).lower().replace("’", "'")
    top = column(keywords(novel, Counter(re.findall(token, text)), top=60), "word")
    assert not [word for word in top if re.search(r"\w\w'\w+$", word)]
