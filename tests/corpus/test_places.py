"""The places that blocks carry are checked against the files' own text."""

import random

import numpy as np
import pytest

from assocmeasures import Corpus
from assocmeasures.corpus import Needs, unpack
from assocmeasures.text import blocks

WORDS = ["The", "sea", "CAFÉ", "cafe\u0301", "isn’t", "ΟΔΟΣ", "İz", "co\u00adop", "3.5", "中文"]
BETWEEN = [" ", " ", " ", ", ", ". ", " — ", "/", "\n", "\r\n", "\r", "\n\n", "\xa0", '." “', "\t"]


def placed_words(corpus, shards=3, attributes=()):
    """Each word as it is counted and as it is spelt, with its file and line."""
    found = []
    for shard in unpack(corpus).reader.shards(shards, Needs(attributes, places=True)):
        for block in shard.blocks(lambda _: None):
            places, at = block.places, np.flatnonzero(block.ids >= 0)
            assert (np.diff(places.starts) >= 0).all()
            spans = zip(places.starts[at], places.stops[at], strict=True)
            files, lines = places.origins(at)
            found += zip(
                block.words(0).take(block.ids[at]).to_pylist(),
                (places.text[a:b].tobytes().decode() for a, b in spans),
                places.files.take(files).to_pylist(),
                lines.tolist(),
                strict=True,
            )
    return found


def made_up(seed, words=150):
    """A text, and each of its words with its line."""
    draw, text, expected = random.Random(seed), "", []
    for _ in range(words):
        word = draw.choice(WORDS)
        expected.append((word, len((text + "x").splitlines())))
        text += word + draw.choice(BETWEEN)
    return text, expected


@pytest.mark.parametrize("size", [7, 200, 1 << 19])
@pytest.mark.parametrize("line_breaks", ["boundary", "space"])
@pytest.mark.parametrize("attributes", [(), ("word",)])
def test_each_word_has_its_spelling_and_line(size, line_breaks, attributes, write, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", size)
    texts = {name: made_up(name) for name in ("a.txt", "b.txt")}
    for name, (text, _) in texts.items():
        write(name, text)
    corpus = Corpus(*texts, line_breaks=line_breaks)
    found = placed_words(corpus, attributes=attributes)
    expected = [(word, name, line) for name, (_, own) in texts.items() for word, line in own]
    assert [row[1:] for row in found] == expected
    [shard] = unpack(corpus).reader.shards(1, Needs())
    ids = np.concatenate([block.ids for block in shard.blocks(lambda _: None)])
    assert [row[0] for row in found] == shard.words().take(ids[ids >= 0]).to_pylist()


@pytest.mark.parametrize("size", [3, 1 << 19])
def test_rows_markup_and_lemmas(size, write, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", size)
    write("t.csv", 'id,text\n1,"One\ntwo"\n2,Three\n')
    assert [row[1:] for row in placed_words(Corpus("t.csv", text_column="text"))] == [
        ("One", "t.csv", 2),
        ("two", "t.csv", 3),
        ("Three", "t.csv", 4),
    ]
    write("t.html", "<html>\n<p>Caf&eacute;</p>\n\n<p><b>Two</b></p></html>")
    assert placed_words(Corpus("t.html")) == [
        ("café", "Café", "t.html", 2),
        ("two", "Two", "t.html", 4),
    ]
    corpus = Corpus.from_texts(
        ["", "x\n(Went)"], lemmas=write("l.tsv", "go\twent\nbe\twas\nbe\tis")
    )
    assert placed_words(corpus)[1] == ("go", "Went", "text 2", 2)


def test_ready_made_tokens_keep_their_places_when_a_late_chunk_is_cut(write, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 4)
    tokens = [f"w{i}" for i in range(40)]
    write("t.txt", " ".join(tokens) + " a\xa0b w1")
    found = placed_words(Corpus("t.txt", tokenizer="whitespace"), shards=1)
    assert [row[1] for row in found] == [*tokens, "a", "b", "w1"]
