import os

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from assocmeasures import InputError, UsageError
from assocmeasures.tables.word_lists.reading import read_stop_list, read_words


def entries(words):
    return [pool.entry for pool in read_words(words, "utf-8")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("w.txt", "\ufeff# group A, of two\r\n she \r\n\r\nher  # hers, too\r\n##\r\n"),
        ("w.txt", "she, her\n"),
        ("w.md", "# Group A\n\n```text\nshe\nher\n```\n"),
        ("w.txt", '"she", "her"'),
        ("w.txt", "she,\nher,\n"),
        ("w.csv", 'sep=;\n"# A";;\n"she";;\n;;\n"her";;\n'),
        ("w.csv", ",\n,she\n,her\n"),
        ("w.csv", "she;\n;\nher;\n"),
        ("w.csv", '"","x"\n"1","she"\n"2","her"\n'),
        ("w.txt", '"x"\n"1" "she"\n"2" "her"\n'),
        ("w.csv", '"Word"\n"she"\n"her"\n'),
        ("w.csv", "Group A\n\nword\nshe\nher\n"),
        ("w.tsv", "word\tshare\nshe\t1.5\nher\t\n"),
        ("w.txt", "My words\nid;WORD;note\n1;she;a, b\n2;her;\n3;;\n"),
        ("w.txt", '"word" "n"\n"1" "she" 4\n"2" "her" 2\n'),
        ("w.csv", "Details,Values\nword,n\nshe,4\nher,2\nTotal,6\n"),
        ("w.jsonl", '{"Word": "she", "n": 1}\n{"Word": "her", "n": 2}\n'),
    ],
)
def test_lists_as_people_save_them(name, text, write):
    assert entries(write(name, text)) == ["she", "her"]


def test_entries_that_look_like_something_else(write):
    odd = [
        "word",
        "#tag",
        "#",
        "C#",
        '"',
        ",",
        "1,000",
        ";)",
        "&c;",
        "a|b",
        "NA",
        "ice cream",
        "care = nurse+nurs*",
    ]
    assert entries(write("w.txt", "\n".join(odd))) == [entry for entry in odd if entry != "#"]
    assert entries(write("w.txt", ",\n;\n.\n")) == [",", ";", "."]
    assert entries(write("w.txt", "word, term\n")) == ["word", "term"]


@pytest.mark.parametrize("make", [pa.table, pd.DataFrame, pl.DataFrame])
def test_tables_in_memory(make):
    assert entries(make({"n": [1, 2, 3], "Word": ["she", None, "her"]})) == ["she", "her"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("she\nher\t4\n", "line 2: .* more than one column"),
        ("name,share\nshe,1\n", "line 1: .* head the column of the entries word"),
        ("Here it is:\n```\nshe\n```\n", "line 1: .* outside the block"),
        ("she\t4\n", "more than one column"),
        ("word,word\na,b\n", "more than one column named"),
        ("# nothing\n", "no word"),
        ("word,share\n", "no word"),
        (b"she\ncaf\xe9\n", "line 2: .*--encoding"),
        (b"%PDF-1.4\n", "is a PDF"),
    ],
)
def test_bad_lists(text, message, write):
    with pytest.raises(InputError, match=message):
        entries(write("w.csv", text))


@pytest.mark.parametrize(
    "value", ["lists/jobs", "~/no-such-list", "jobs.dat", "jobs.TXT", "lists/"]
)
def test_what_looks_like_a_path_is_never_a_word(value, write):
    write("lists/other.txt", "she\n")
    with pytest.raises(InputError, match=value):
        entries(value)


def test_a_folder_is_no_word_unless_a_comma_says_so(write):
    write("jobs/a.txt", "she\n")
    with pytest.raises(InputError, match=r"jobs is a folder.* jobs,"):
        entries("jobs")
    assert entries("jobs,") == ["jobs"]
    assert entries(os.curdir) == ["."]


@pytest.mark.parametrize(
    "text",
    [
        " | Pronouns, word, by word\n |\n\nshe   | subject, word, x\nher\t|object; too\n|end\n",
        ";;;;;;\n; A lexicon; word; list\n;\n;no space\nshe ; subject\nher\n",
        "; One comment\nshe, her\n",
    ],
)
@pytest.mark.parametrize("name", ["w.txt", "w.csv"])
def test_comments_after_a_bar_or_a_semicolon(name, text, write):
    assert entries(write(name, text)) == ["she", "her"]


def test_a_semicolon_that_starts_no_comment(write):
    assert entries(write("w.csv", ";she\n;her\n")) == ["she", "her"]
    assert entries(write("w.txt", '";D"\n|\n')) == [";D", "|"]
    with pytest.raises(InputError, match="no word"):
        entries(write("w.txt", "; nothing\n"))


def test_the_built_in_stop_list_with_more(write):
    def stopped(words):
        return {word for pool in read_stop_list(words, "utf-8") for word in pool.words}

    english = stopped("english")
    assert {"the", "of"} < english
    assert stopped("tea, English,and/or") == english | {"tea", "and/or"}
    assert stopped(f"english,{write('more.txt', 'milk')}") == english | {"milk"}
    assert stopped("english,") == stopped(["english"]) == {"english"}


def test_a_mapping():
    assert entries({"kin": ["aunt", "niece+nephew"], "pet": "cat"}) == [
        "kin = aunt+niece+nephew",
        "pet = cat",
    ]
    assert entries({"tea": 3, "milk": 1}) == ["tea", "milk"]
    with pytest.raises(UsageError, match="kin is empty"):
        entries({"kin": []})
