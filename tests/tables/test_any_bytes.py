"""Whatever a file holds, each reader gives a result or our own error."""

import io
import random

import pandas as pd
import pytest

from assocmeasures import AssocError, rank
from assocmeasures.files.finding import one_source
from assocmeasures.tables.counts.reading import read_table_or_list
from assocmeasures.tables.frequency_lists.reading import is_frequency_list, read_frequency_list
from assocmeasures.tables.opening.text_tables import open_text_table
from assocmeasures.tables.word_lists.lemmas import read_lemmas
from assocmeasures.tables.word_lists.reading import read_words

FRAME = pd.DataFrame({"word": ["a b", "c d", "a d"], "f": [30, 4, 1], "ipm": [300, 40, 10.0]})
FRAME.to_excel(WORKBOOK := io.BytesIO(), index=False)
FILES = [
    b"Pairs;;\nw1;w2;f\na;b;1.234\n\na;c;12\nTotal;;1.246\n",
    b'"word" "f1" "N1" "f2" "N2"\n"1" "a" 1 9 2 9\n"2" "b" 3 9 1e+00 9\n',
    b"#Word Tokens: 900\n1\t60\tthe\t\n2\t39\tand\t\n3\t1\ttea\t\n",
    b"90 !!WHOLE_CORPUS !!ANY 9\n60 the at0 9\n8 tea nn1 2\n",
    b"   7 of the\n   2 tea\n",
    b'# A\n"she",\ncare = a+b*\n',
    b"be -> is, was\ngo -> went\n",
    FRAME.to_csv(index=False).encode(),
    FRAME.to_json(orient="records", lines=True).encode(),
    FRAME.to_parquet(),
    WORKBOOK.getvalue(),
]
PIECES = [
    *'\t\n\r ,;|"#.-0\0\xa0٣²',
    "",
    "\n\n",
    "total",
    "word",
    "f",
    "1e999",
    "9" * 30,
    "inf",
    "NA",
]


def texts(path, skip):
    table = open_text_table(path, "utf-8", "word")
    return list(table.rows(["word"], table.left_out(skip)))


READERS = {
    "counts": lambda path, skip: rank(path, skip_invalid=skip, jobs=1),
    "gold": lambda path, skip: read_table_or_list(path, "utf-8", "", skip_invalid=skip),
    "look": lambda path, skip: is_frequency_list(one_source(path), "utf-8"),
    "list": lambda path, skip: read_frequency_list(
        one_source(path), "utf-8", "", skip_invalid=skip
    ),
    "words": lambda path, skip: read_words(path, "utf-8", skip),
    "lemmas": lambda path, skip: read_lemmas(path, "utf-8", str.lower, skip),
    "texts": texts,
}


def arbitrary(rng):
    if (kind := rng.random()) < 0.05:
        return rng.randbytes(rng.randrange(40))
    if kind < 0.25:
        return "".join(rng.choices(PIECES, k=rng.randrange(25))).encode()
    data = bytearray(rng.choice(FILES))
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(data) + 1)
        piece = rng.choice(PIECES).encode()
        data[start : start + rng.choice([0, len(piece), len(piece), 6, 40])] = piece
    return bytes(data)


@pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning")
@pytest.mark.parametrize("reader", READERS)
def test_a_result_or_an_error_that_names_the_file(reader, write):
    rng = random.Random(reader)
    results, refusals = [], []
    for _ in range(200):
        try:
            results.append(READERS[reader](write("t.csv", arbitrary(rng)), rng.random() < 0.5))
        except AssocError as error:
            refusals.append(str(error))
    accepted = sum(map(bool, results))
    assert 5 <= accepted <= 195, "Small changes leave some files readable, and spoil others."
    assert [message for message in refusals if "t.csv" not in message] == []
