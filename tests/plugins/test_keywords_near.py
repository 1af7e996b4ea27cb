"""`keywords --near`, held to a plain loop and the plain statistics."""

import random
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest

import document_statistics as plainly
from assoc_keywords import keywords
from assocmeasures import Corpus, InputError, UsageError, plot, save
from assocmeasures.text import blocks
from plain import by, column

WORDS = ["bank", "sea", "wall", "river", "loan", "the"]


def documents(seed):
    rng, texts = random.Random(seed), []
    for _ in range(6):
        weights = [rng.random() + 0.2 for _ in WORDS]
        texts.append([rng.choices(WORDS, weights, k=rng.randint(1, 12)) for _ in range(15)])
    return texts


ONE, TWO = documents(1), documents(2)


def text_of(lines):
    return "\n".join(map(" ".join, lines))


def corpus(texts):
    return Corpus.from_texts(list(map(text_of, texts)), tokenizer="whitespace")


def table(**options):
    rows = {"side": ["one"] * 6 + ["two"] * 6, "text": list(map(text_of, ONE + TWO))}
    return Corpus.from_table(pa.table(rows), text_column="text", tokenizer="whitespace", **options)


def company(lines, phrase, left, right):
    """For each token, its word if it is in a window, and else None."""
    tokens = []
    for line in lines:
        places = set()
        for i in range(len(line)):
            if line[i : (stop := i + len(phrase))] == phrase:
                places |= {*range(i - left, i), *range(stop, stop + right)}
        tokens += [word if i in places else None for i, word in enumerate(line)]
    return tokens


def counts(parts):
    x = np.array([[Counter(part)[word] for word in WORDS] for part in parts], float)
    x = x[x.sum(1) > 0]
    return x, x.sum(1)


@pytest.mark.parametrize("unit", [None, "stretch"])
@pytest.mark.parametrize(
    ("near", "window", "sides"),
    [("bank", {}, (5, 5)), ("bank", {"left": 2}, (2, 0)), ("sea wall", {"window": 1}, (1, 1))],
)
def test_counts_and_tests_are_the_plain_ones(near, window, sides, unit, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 200)
    both = [[company(lines, near.split(), *sides) for lines in texts] for texts in (ONE, TWO)]
    if unit:
        wholes = [[token for part in parts for token in part] for parts in both]
        both = [plainly.stretches(whole, min(map(len, wholes))) for whole in wholes]
    (x1, n1), (x2, n2) = map(counts, both)
    result = keywords(corpus(ONE), corpus(TWO), near=near, documents=unit, min_freq=1, **window)
    rows = [by(result, "word")[word] for word in WORDS]
    assert [(r["f_target"], r["n_target"]) for r in rows] == [(f, n1.sum()) for f in x1.sum(0)]
    assert [row["f_reference"] for row in rows] == list(x2.sum(0))
    assert [row["p"] for row in rows] == pytest.approx(plainly.keywords(x1, n1, x2, n2)[1])


def test_punctuation_takes_no_place_and_a_sentence_ends_the_window():
    one, two = (Corpus.from_texts([text]) for text in ("A river, bank. Fell.", "Bank loan."))
    result = keywords(one, two, near="bank", window=1, min_freq=1)
    assert set(column(result, "word")) == {"river", "loan"}


def test_groups_and_selections_give_the_rows_of_two_corpora():
    expected = keywords(corpus(ONE), corpus(TWO), near="bank").to_pylist()
    assert keywords(table(where="side=one"), near="bank").to_pylist() == expected
    grouped = keywords(table(), by="side", near="bank").to_pylist()
    assert [row for row in grouped if row.pop("group") == "one"] == expected


@pytest.mark.parametrize(
    ("reference", "options", "error", "message"),
    [
        (corpus(TWO), {"window": 2}, UsageError, "needs --near"),
        (corpus(TWO), {"near": "bank", "ngram": 2}, UsageError, "single words"),
        (corpus(TWO), {"near": "whale"}, InputError, "near whale"),
        ({"bank": 5, "loan": 3}, {"near": "bank"}, InputError, "frequency list"),
    ],
)
def test_bad_questions(reference, options, error, message):
    with pytest.raises(error, match=message):
        keywords(corpus(ONE), reference, **options)


@pytest.mark.parametrize("top", [None, 2])
def test_the_figure_has_rate_against_rate_once_for_two_groups(top):
    result = keywords(table(), by="side", near="bank", top=top)
    [panel] = plot(result).axes
    assert panel.get_xlabel().startswith("in two")
    assert panel.get_ylabel().startswith("in one")
    rows = by(keywords(corpus(ONE), corpus(TWO), near="bank"), "word")
    expected = [
        [
            1000 * rows[word][f"f_{side}"] / rows[word][f"n_{side}"]
            for side in ("reference", "target")
        ]
        for word in set(column(result, "word"))
    ]
    assert np.allclose(sorted(panel.collections[0].get_offsets().tolist()), sorted(expected))


def test_the_keywords_of_two_groups_are_drawn_once():
    figure = plot(keywords(table(), by="side", top=2, documents="none"))
    assert len(figure.axes) == 1
    names = {text.get_text() for text in figure.legends[0].texts}
    assert names >= {"more frequent in one", "more frequent in two"}


def test_the_report_quotes_only_lines_from_the_windows(tmp_path):
    one = Corpus.from_texts(["The river bank fell. A river ran far."])
    two = Corpus.from_texts(["My bank loan."])
    result = keywords(one, two, near="bank", left=1, min_freq=1)
    save(result, path := tmp_path / "report.html", examples=one, reference_examples=two)
    page = path.read_text(encoding="utf-8")
    assert "fell" in page
    assert "ran far" not in page.replace("fell. A river ran far", "")
