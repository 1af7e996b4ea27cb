"""Every reader treats a format, and an invalid row in it, alike."""

import csv
import io
import json
import random

import pandas as pd
import pytest

from assoc_keywords import keywords
from assocmeasures import AssocWarning, Corpus, InputError, frequencies, rank
from assocmeasures.tables.opening import delimited
from assocmeasures.tables.opening.text_tables import open_text_table
from assocmeasures.tables.word_lists.lemmas import read_lemmas
from assocmeasures.tables.word_lists.reading import read_words
from plain import column

WORDS = ["ant", "bee", "cat", "dog", "eel"]
ROWS = [{"word": word, "lemma": word[0], "f": 1 + i} for i, word in enumerate(WORDS)]


def by_metadata(path, skip):
    files = [f"{word}.txt" for word in WORDS]
    corpus = Corpus(files, metadata=path, skip_invalid=skip)
    return column(keywords(corpus, by="lemma", min_freq=1, documents="none"), "word")


READERS = {
    "counts": lambda path, skip: column(rank(path, skip_invalid=skip), "word"),
    "list": lambda path, skip: column(
        keywords(Corpus(path, skip_invalid=skip), {"ant": 1, "bee": 1}, min_freq=1), "word"
    ),
    "words": lambda path, skip: [pool.label for pool in read_words(path, "utf-8", skip)],
    "lemmas": lambda path, skip: read_lemmas(path, "utf-8", str.lower, skip),
    "metadata": by_metadata,
    "texts": lambda path, skip: column(
        frequencies(Corpus(path, text_column="word", skip_invalid=skip)), "word"
    ),
}
FRAME = pd.DataFrame(ROWS)


def with_line(text, bad):
    lines = text.splitlines(keepends=True)
    return "".join([*lines[:3], bad + "\n", *lines[3:]])


CSV, JSONL = FRAME.to_csv(index=False), FRAME.to_json(orient="records", lines=True)
FRAME.to_excel(CLEAN_SHEET := io.BytesIO(), index=False)
CLEAN = {
    "t.csv": CSV,
    "t.tsv": CSV.replace(",", "\t"),
    "t.jsonl": JSONL,
    "t.json": json.dumps(ROWS, indent=1),
    "columns.json": FRAME.to_json(),
    "t.parquet": FRAME.to_parquet(),
    "t.xlsx": CLEAN_SHEET.getvalue(),
}
FAULTY = {
    "long.csv": (with_line(CSV, "x,y,1,z"), "line 4", "this row has 4 cells, but the table has 3"),
    "short.tsv": (with_line(CSV, "x,y").replace(",", "\t"), "line 4", "this row has 2 cells"),
    "quote.csv": (with_line(CSV, '"x,y,1'), "line 4", "the quotes of this row do not match"),
    "t.jsonl": (with_line(JSONL, '{"word": "x", '), "line 4", "this is no JSON object"),
    "half.jsonl": (with_line(JSONL, r'{"word": "\ud83d"}'), "line 4", "the column word holds a"),
    "t.json": (json.dumps([*ROWS[:3], 7, *ROWS[3:]]), "row 4", "this is no JSON object"),
}


@pytest.fixture(autouse=True)
def _files(write):
    for word in WORDS:
        write(f"{word}.txt", word)


@pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning")
@pytest.mark.parametrize("name", CLEAN)
@pytest.mark.parametrize("reader", READERS)
def test_every_reader_takes_every_format(reader, name, write):
    assert set(READERS[reader](write(name, CLEAN[name]), False)) == set(WORDS)


@pytest.mark.parametrize("name", FAULTY)
@pytest.mark.parametrize("reader", READERS)
def test_an_invalid_row_is_named_or_left_out(reader, name, write):
    content, place, cause = FAULTY[name]
    path = write(name, content)
    with pytest.raises(InputError, match=f"{name}, {place}: {cause}.*--skip-invalid leaves such"):
        READERS[reader](path, False)
    with pytest.warns(AssocWarning) as caught:
        assert set(READERS[reader](path, True)) == set(WORDS)
    assert any(f"Left out 1 invalid row of {name}: {place}." in str(w.message) for w in caught)


@pytest.mark.parametrize("size", [1, 40, 10_000])
@pytest.mark.parametrize("separator", ",;")
def test_cells_and_lines_are_those_of_the_csv_module(size, separator, write, monkeypatch):
    monkeypatch.setattr(delimited, "BATCH_CHARACTERS", size)
    rng = random.Random(size)
    pieces = ["a", "é", "b c", '"', ",", ";", "\n", "\r\n", "\\"]
    rows = [[f"x{n}", f"a{''.join(rng.choices(pieces, k=n % 4))}z"] for n in range(200)]
    writer = csv.writer(text := io.StringIO(), delimiter=separator)
    writer.writerows([["id", "text"], *rows])
    reader = csv.reader(io.StringIO(text.getvalue(), newline=""), delimiter=separator)
    lines = [reader.line_num + 1 for _ in reader]
    table = open_text_table(write("t.csv", text.getvalue().encode()), "utf-8", "text")
    found = table.rows(["id", "text"], table.left_out(False))
    assert list(found) == list(zip(lines, rows, strict=False))


def test_a_long_text_leaves_the_limit_of_the_csv_module_alone(write):
    limit = csv.field_size_limit()
    path = write("t.csv", 'id,text\n1,"' + "tea, milk\n" * 20_000 + '"\n')
    assert column(frequencies(Corpus(path, text_column="text")), "f") == [20_000, 20_000]
    assert csv.field_size_limit() == limit < 200_000


@pytest.mark.parametrize("name", ["t.jsonl", "t.parquet"])
def test_nested_values_survive_in_batches(name, write):
    rows = [{"user": {"name": "ann"}, "tags": ["a", "b"]}]
    frame = pd.DataFrame(rows)
    content = json.dumps(rows[0]) if name == "t.jsonl" else frame.to_parquet()
    [batch] = open_text_table(write(name, content), "utf-8", None).batches(["user", "tags"])
    assert batch.cells.to_pylist() == rows


def test_a_remark_among_the_rows_is_passed_over(write):
    path = write("t.csv", with_line(CSV, "# a remark"))
    assert set(read_lemmas(path, "utf-8", str.lower)) == set(WORDS)
    assert [pool.label for pool in read_words(path, "utf-8")] == WORDS


def test_json_below_a_comment_is_not_counted_as_prose(write):
    with pytest.raises(InputError, match=r"t\.jsonl is a table"):
        frequencies(write("t.jsonl", "// exported\n" + JSONL))
