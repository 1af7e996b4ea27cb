"""An index gives what its sources give, whatever they are and whatever is asked."""

import json
import random
import warnings
from collections import Counter

import pyarrow as pa
import pytest

from assoc_collocations import collocations, compound
from assoc_keywords import keywords
from assocmeasures import AssocWarning, Corpus, InputError, concordance, frequencies, index
from assocmeasures.corpus.corpus import unpack
from assocmeasures.search.indexing import joining, postings
from assocmeasures.text import blocks
from plain import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning")

WORDS = ["the", "The", "sea", "Sea", "wall", "walls", "of", "ΟΔΟΣ", "οδος", "it's", "x" * 70]


def sentences(count, seed=0):
    rng = random.Random(seed)
    return [rng.choices(WORDS, k=rng.randint(1, 7)) for _ in range(count)]


def prose(count, seed):
    rng = random.Random(seed)
    ends = [". ", ".\n", "\n", "\n\n", ",       ", ' - "', '!" ']
    return "".join(" ".join(words) + rng.choice(ends) for words in sentences(count, seed))


def vertical():
    """A value changes within a sentence, where a name stands."""
    lines = []
    for number in range(6):
        lines.append(f'<text id="t{number}" party="{"ab"[number % 2]}">')
        for words in sentences(3, number):
            rows = [f"{word}\t{'NV'[len(word) % 2]}\t{word.rstrip('s')}" for word in words]
            lines += ["<s>", "sea\tN\tsea", '<name kind="x">', *rows, "</name>", ".\tP\t.", "</s>"]
        lines.append("</text>")
    return "\n".join(lines) + "\n"


def rows(cell):
    cells = (
        {"text": cell(words), "meta": {"party": "ab"[i % 2]}, "party": "ab"[i % 3 % 2], "id": i % 5}
        for i, words in enumerate([[], *sentences(20)])
    )
    return "".join(json.dumps(row) + "\n" for row in cells)


FILES = {f"c/{n}.txt": prose(8, n) for n in range(4)} | {
    "c/2a.txt": "",
    "meta.csv": "file,party,id\n0,a,x\n1,b,y\n2,a,y\n2a,a,y\n3,b,x\n",
    "c.vrt": vertical(),
    "texts.jsonl": rows(lambda words: " ".join(words) + ".\nThe sea"),
    "lists.jsonl": rows(list),
    "cells.csv": "text,party,id\n"
    + "".join(
        f"{w},{'ab'[i // 4 % 2]},{i // 9}\n" for i, s in enumerate(sentences(25)) for w in [*s, ""]
    ),
    "lemmas.tsv": "lemma\tform\nwall\twalls\nbe\tit's\n",
}
SOURCES = {
    "files": ("c", {"metadata": "meta.csv", "line_breaks": "boundary"}),
    "wrapped": ("c", {"metadata": "meta.csv", "line_breaks": "space", "split_clitics": True}),
    "ready-made": ("c", {"metadata": "meta.csv", "tokenizer": "whitespace"}),
    "vertical": ("c.vrt", {}),
    "rows": ("texts.jsonl", {"text_column": "text"}),
    "lists": ("lists.jsonl", {"token_column": "text"}),
    "cells": ("cells.csv", {"token_column": "text"}),
}
READINGS = [
    {},
    {"keep_case": True, "where": "party=b"},
    {"lemmas": "lemmas.tsv", "document_column": "id"},
    {"documents": "file", "stopwords": "of"},
]
TESTS = {"significance": True, "correction": "bonferroni"}
QUESTIONS = [
    (frequencies, {}),
    (collocations, {"node": "sea,wall*", "left": 3, "right": 1, "min_freq": 1, **TESTS}),
    (collocations, {"node": "the", "min_freq": 1, **TESTS}),
    (collocations, {"pattern": "[] []", "by": "party", "min_freq": 1}),
    (concordance, {"node": "sea,the sea,wall", "show": "party", "sort": "R1", "width": 25}),
    (concordance, {"pattern": '"sea|wall" []?', "context": "sentence"}),
]


@pytest.fixture(autouse=True)
def small_blocks(write, monkeypatch):
    for name, text in FILES.items():
        write(name, text)
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 300)
    for module in (joining, postings):
        monkeypatch.setattr(module, "BATCH", 32)


@pytest.mark.parametrize("kind", SOURCES)
def test_an_index_answers_as_its_sources_do(kind):
    path, options = SOURCES[kind]
    index(Corpus(path, **options), "c.assoc", jobs=2, memory="2K")
    for reading in READINGS:
        if "token_column" in options:  # Those tokens are taken as they are.
            reading = {name: value for name, value in reading.items() if name != "lemmas"}
        saved, source = Corpus("c.assoc", **reading), Corpus(path, **options, **reading)
        for job, question in QUESTIONS:
            expected = job(source, **question).to_pylist()
            assert expected
            assert job(saved, **question).to_pylist() == expected, (reading, question)


@pytest.mark.parametrize(
    ("kind", "reading", "by"),
    [
        ("files", {"documents": "line"}, "party"),
        ("wrapped", {"documents": "block"}, "party"),
        ("ready-made", {"documents": "block"}, "file"),
        ("vertical", {"documents": "line", "attribute": "lemma"}, "text.party"),
        ("vertical", {"attribute": "pos"}, "party"),
        ("rows", {"documents": "line"}, "meta.party"),
        ("cells", {}, "party"),
    ],
)
def test_documents_and_columns_are_those_of_the_sources(kind, reading, by):
    path, options = SOURCES[kind]
    index(Corpus(path, **options), "c.assoc")
    results = [
        keywords(corpus, by=by, min_freq=1, significance=True).to_pylist()
        for corpus in (Corpus("c.assoc", **reading), Corpus(path, **options, **reading))
    ]
    assert results[0] == results[1] != []


@pytest.mark.parametrize("sides", [None, (1, 0), (2, 5), (1000, 40)])
def test_the_stored_sums_are_those_of_all_the_pairs(sides, either_kernels):
    text = [*sentences(30), ["sea", "wall"] * 600, ["alone"], ["first", "sea", "last"]]
    lookup = unpack(index(Corpus.from_tokens(text), "c.assoc", memory="2K")).reader.lookup()
    left, right = sides or (0, 1)
    f1, f2 = Counter(), Counter()
    for words in text:
        for i, word in enumerate(words):
            f1[word] += len(words[max(i - left, 0) : i + right + 1]) - 1
            f2[word] += len(words[max(i - right, 0) : i + left + 1]) - 1
    sums, words = lookup.window_sums(sides), lookup.words.to_pylist()
    found = sums.of(pa.array(range(len(words))).to_numpy())
    assert [dict(zip(words, own, strict=True)) for own in found] == [f1, f2]
    assert sums.total == sum(f1.values())
    assert sums.possible_pairs == sum(map(bool, f1.values())) * sum(map(bool, f2.values()))


def test_dependencies_and_features_are_stored():
    path = ROOT / "docs/examples/ferry.conllu"
    index(path, "c.assoc")
    for question in ({"relation": "amod"}, {"pattern": '[upos="ADJ"] [upos="NOUN"]'}):
        found, expected = (
            collocations(Corpus(own, attribute="lemma"), min_freq=1, **question)
            for own in ("c.assoc", path)
        )
        assert found.to_pylist() == expected.to_pylist() != []


def test_texts_in_memory_and_the_lines_of_a_translation():
    texts = ["The sea wall.\n\nThe sea", "", "A wall. Of the sea"]
    saved = index(Corpus.from_texts(texts), "c.assoc")
    other = Corpus.from_texts(["Die Mauer", "", "Das Meer", "", "Mauer am Meer"])
    for ask in (
        lambda corpus: concordance(corpus, node="sea"),
        lambda corpus: compound(corpus, phrases=["sea wall"]),
        lambda corpus: collocations(corpus, aligned=other, min_freq=1),
    ):
        assert ask(saved).to_pylist() == ask(Corpus.from_texts(texts)).to_pylist() != []


@pytest.mark.parametrize(
    "sides", [("c/1.txt", "c.assoc"), ("1.assoc", "c"), ("1.assoc", "c.assoc")]
)
def test_a_reference_loses_the_files_of_the_target(sides):
    index("c", "c.assoc")
    index("c/1.txt", "1.assoc")
    expected = keywords("c/1.txt", "c", min_freq=1).to_pylist()
    assert keywords(*sides, min_freq=1).to_pylist() == expected


def test_an_index_of_a_selection_has_only_those_texts():
    for path, options in (SOURCES["files"], SOURCES["vertical"], SOURCES["rows"]):
        part = Corpus(path, **options).where("party=b")
        expected = concordance(part, node="sea", show="id").to_pylist()
        assert concordance(index(part, "c.assoc"), node="sea", show="id").to_pylist() == expected


def test_new_metadata_takes_the_place_of_the_stored(write):
    index(Corpus("c", metadata="meta.csv"), "c.assoc")
    write("new.csv", "file,party\n0,b\n1,a\n2,a\n2a,a\n3,a\n")
    found = frequencies(Corpus("c.assoc", metadata="new.csv", where="party=b"))
    assert found.to_pylist() == frequencies("c/0.txt").to_pylist()


@pytest.mark.parametrize(
    "option",
    [
        {"tokenizer": "words"},
        {"line_breaks": "space"},
        {"ignore": "x"},
        {"text_column": "text"},
        {"input_format": "html"},
    ],
)
def test_an_option_that_would_tokenise_again_is_named(option):
    index(Corpus("c", tokenizer="whitespace"), "c.assoc")
    with pytest.raises(InputError, match="--" + next(iter(option)).replace("_", "-")):
        Corpus("c.assoc", **option)


def test_the_options_that_made_it_may_be_repeated(output_of):
    output_of("index c --tokenizer whitespace -o c.assoc")
    expected = output_of("frequencies c --tokenizer whitespace")
    assert output_of("frequencies c.assoc --tokenizer whitespace") == expected
    assert output_of("frequencies c.assoc") == expected


def test_beside_an_index_an_option_may_serve_the_other_side(output_of):
    output_of("index c -o c.assoc")
    command = "keywords {} texts.jsonl --text-column text"
    assert output_of(command.format("c.assoc")) == output_of(command.format("c"))


def test_the_lines_of_wrapped_text_cannot_become_documents():
    index(Corpus("c", line_breaks="space"), "c.assoc")
    with pytest.raises(InputError, match="assoc index --documents line"):
        Corpus("c.assoc", documents="line")


def test_only_a_source_that_has_changed_gives_a_warning(write, tmp_path):
    index(Corpus("c", metadata="meta.csv"), "c.assoc")
    (tmp_path / "c/0.txt").unlink()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        Corpus("c.assoc")
    write("c/1.txt", "Another text.")
    write("meta.csv", "file\n")
    with pytest.warns(AssocWarning, match="1.txt, meta.csv changed"):
        Corpus("c.assoc")
