"""However a tagged file is cut into pieces and shards, it gives the tokens that were written."""

import gzip
import random

import numpy as np
import pytest

from assocmeasures import Corpus, InputError, frequencies
from assocmeasures.corpus.corpus import unpack
from assocmeasures.corpus.reader import Needs
from assocmeasures.text import blocks
from assocmeasures.text.blocks import DOCUMENT, Block
from plain import column


def word_line(own, word, misc="_", features="_"):
    return f"{own}\t{word}\t{word}\tX\tT\t{features}\t_\t_\t_\t{misc}\n"


def as_conllu(documents):
    for number, sentences in enumerate(documents):
        for words in sentences:
            yield f"# newdoc id = {number}\n"
            yield from (word_line(own, word) for own, word in enumerate(words, 1))
            yield "\n"


def as_vertical(documents):
    for number, sentences in enumerate(documents):
        yield f'<text id="{number}">\n'
        for words in sentences:
            yield from ["<s>\n", *(f"{word}\tT\t{word}\n" for word in words), "</s>\n"]
        yield "</text>\n"


def as_word_and_tag(documents):
    for sentences in documents:
        yield from (" ".join(f"{word}/T" for word in words) + "\n" for words in sentences)
        yield "\n"


FORMATS = [
    ("t.conllu", as_conllu, {}),
    ("t.vrt", as_vertical, {}),
    ("t.txt", as_word_and_tag, {"tagged": "/", "documents": "block"}),
]


def read(shards):
    """The documents as sentences of words, and each word's line."""
    documents, lines = [[[]]], {}
    for shard in shards:
        block = Block.joined(list(shard.blocks(lambda _: None)))
        words = shard.words().to_pylist()
        _, own_lines = block.places.origins(np.arange(len(block.ids)))
        for own, line in zip(block.ids, own_lines, strict=True):
            if own >= 0:
                documents[-1][-1].append(words[own])
                lines[words[own]] = line
            elif own == DOCUMENT:
                documents.append([[]])
            else:
                documents[-1].append([])
    return [list(filter(None, sentences)) for sentences in documents if any(sentences)], lines


@pytest.mark.parametrize(("name", "lines_of", "options"), FORMATS)
@pytest.mark.parametrize("seed", range(6))
def test_shards_hold_the_documents_and_lines(name, lines_of, options, seed, tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", [3, 50, 200][seed % 3])
    draw = random.Random(seed).randint
    documents = [
        [[f"é{d}x{s}x{w}x" for w in range(draw(1, 4))] for s in range(draw(1, 3))]
        for d in range(12)
    ]
    written = list(lines_of(documents))
    data = "".join(written).replace("\n", ["\n", "\r\n"][seed % 2]).encode()
    (path := tmp_path / name).write_bytes(data)
    reader = unpack(Corpus(path, **options)).reader
    shards = reader.shards(3, Needs(places=True, whole_documents=seed < 3))
    found, lines = read(shards)
    assert 1 < len(shards) <= 3
    assert found == documents
    assert all(word in written[line - 1] for word, line in lines.items())
    part = reader.records([]).part(np.array([7, 2, 3]), np.array([True, False, True]))
    picked, _ = read(part.shards(2, Needs(places=True, whole_documents=True)))
    assert picked == [documents[7], documents[2] + documents[3]]


@pytest.mark.parametrize(
    ("name", "sentence", "fault", "message"),
    [
        ("t.conllu", word_line(1, "a") + "\n", word_line(2, "b"), "line 201: the id '2'"),
        ("t.conllu", word_line(1, "a") + "\n", word_line(1, "\udce9"), "line 201: this is not"),
        ("t.vrt", "a\tT\ta\n.\tT\t.\n", "b\tT\n", "line 201: .* for lemma, only word, pos"),
    ],
)
@pytest.mark.parametrize("packed", [False, True])
def test_a_late_fault_names_its_line(name, sentence, fault, message, packed, tmp_path, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 100)
    data = (100 * sentence + fault).encode(errors="surrogateescape")
    path = tmp_path / (f"{name}.gz" if packed else name)
    path.write_bytes(gzip.compress(data) if packed else data)
    with pytest.raises(InputError, match=message):
        frequencies(Corpus(path, attribute="lemma"), jobs=3)


def test_a_feature_may_be_in_one_shard_only(write, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 100)
    text = 50 * (word_line(1, "a") + "\n") + word_line(1, "b", features="Voice=Pass")
    corpus = Corpus(write("t.conllu", text), attribute="Voice")
    assert column(frequencies(corpus, jobs=3), "f") == [50, 1]
    assert "Voice" in unpack(corpus).reader.attributes()


@pytest.mark.parametrize(
    ("name", "text", "shown", "tokens"),
    [
        (
            "t.conllu",
            word_line(1, "(", "SpaceAfter=No")
            + word_line("2-3", "zum")
            + word_line(2, "zu")
            + word_line(3, "dem")
            + word_line("4-5", "don't", "SpaceAfter=No")
            + word_line(4, "do")
            + word_line(5, "n't")
            + word_line(6, ")"),
            "(zum don't)",
            ["(", "zum", "zum", "do", "n't", ")"],
        ),
        ("t.vrt", "Tea\n<g/>\n,\nR&amp;D\n", "Tea, R&D", ["Tea", ",", "R&D"]),
        (
            "t.xml",
            '<s><w pos="A">Tom</w>\n<w pos="B" join="left">\'s</w>\n<w>du<w norm="de" pos="C"/>'
            '<w norm="le" pos="D"/></w><w pos="E">cat </w><w pos="F">sat</w><c>.</c></s>',
            "Tom's du cat sat.",
            ["Tom", "'s", "du", "du", "cat", "sat", "."],
        ),
    ],
)
@pytest.mark.parametrize("size", [1, 1000])
def test_the_text_is_shown_as_it_was_written(name, text, shown, tokens, size, write, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", size)
    [shard] = unpack(write(name, text)).reader.shards(1, Needs(places=True))
    places = Block.joined(list(shard.blocks(lambda _: None))).places
    data = places.text.tobytes().decode()
    assert data.strip() == shown
    assert [data[a:b] for a, b in zip(places.starts, places.stops, strict=True) if a < b] == tokens
