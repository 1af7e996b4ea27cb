"""Whatever a parser of ours is fed, it gives a result or our own error."""

import gzip
import random
from contextlib import suppress

import pytest

from assoc_collocations import collocations
from assoc_keywords import keywords
from assocmeasures import AssocError, Corpus, concordance, frequencies

pytestmark = pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning")

TABLE = {"text_column": "text"}, "g:year"
SAMPLES = {
    "t.txt": ("Tea isn't bad.\n\nMr. Li’s café\nsells tea.", {"split_clitics": True}, None),
    "t.html": (
        "<title>a</title><p>Tea &amp; <b>milk</b><br><pre>a\nb</pre><script>x</script>",
        {},
        None,
    ),
    "t.xml": ('<TEI><teiHeader>a</teiHeader><p>Te-<lb break="no"/>a &eacute;</p></TEI>', {}, None),
    "t.conllu": ("# newdoc\n1\tTea\ttea\tN\tN\tA=b\t0\troot\t_\t_\n\n" * 3, {}, "file"),
    "t.vrt": ('<text g="1950">\n<s>\nTea\tN\ttea\n</s>\n</text>\n' * 3, {}, "g:year"),
    "t.tagged": ("Tea/N is/V ./.\n\nhot/A", {"tagged": "/"}, None),
    "t.csv": ('g,text\n1950,"Tea, ""tea""\nand"\n1961,milk\n', *TABLE),
    "t.tsv": ("g\ttext\n1950\tTea\n1961\tmilk\n", *TABLE),
    "t.jsonl": ('{"g": 1950, "text": "Tea and tea"}\n{"g": "1961", "text": "milk"}\n', *TABLE),
}
PIECES = [
    *"\0\t\n\r \"'<>/&;=#_-.,|[](){}*+?@!\\\x1c\x1f\x85\u2028\ufeff\u200c\u0301İΣß日😀",
    *(
        "<s>",
        "</text>",
        "<![",
        "<!--",
        "&#x0;",
        "&#xD800;",
        "# newdoc",
        "->",
        "1e999",
        "9" * 30,
        "\\ud800",
    ),
]


def mutated(text, rng):
    """Some edits of a sound input, or else arbitrary text."""
    if rng.random() < 0.15:
        return "".join(rng.choices([*PIECES, chr(rng.randrange(0xD000))], k=rng.randrange(30)))
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 5, 999]) :]
    return text


def mutated_bytes(text, rng):
    data = mutated(text, rng).encode()
    if rng.random() < 0.2:
        data = gzip.compress(data, mtime=0)
    if rng.random() < 0.2:
        at = rng.randrange(len(data) + 1)
        data = data[:at] + rng.randbytes(rng.randrange(9)) + data[at + rng.randrange(3) :]
    return data


@pytest.mark.parametrize("name", SAMPLES)
def test_corpora(name, write):
    rng, (text, reading, by), results = random.Random(name), SAMPLES[name], 0
    for _ in range(120):
        documents = rng.choice(["auto", "file", "block", "line"])
        with suppress(AssocError):
            corpus = Corpus(write(name, mutated_bytes(text, rng)), documents=documents, **reading)
            results += sum(frequencies(corpus)["f"].to_pylist()) > 0
            concordance(corpus, node="tea,t*")
            keywords(corpus, corpus, by=by, min_freq=1)
    assert 0 < results < 120


def test_the_tokenizer_gives_words_that_it_would_not_split_again():
    rng = random.Random(0)
    for _ in range(200):
        text = "a " + mutated("She’s in the U.S. café-bar, isn't she? 1,000.5", rng).replace(
            "\0", ""
        )
        words = frequencies(Corpus.from_texts([text], input_format="text"))["word"].to_pylist()
        again = frequencies(Corpus.from_texts(words))["word"].to_pylist()
        assert sorted(again) == sorted(words)


def test_patterns():
    rng, corpus, results = random.Random(0), Corpus.from_texts(["a b, c a c"]), 0
    for _ in range(500):
        pattern = mutated('("a" | [word!="b.*"%c & !(word="c")])+ []{0,2} @"c"?;', rng)
        with suppress(AssocError):
            results += len(collocations(corpus, pattern=pattern, min_freq=1))
    assert results


@pytest.mark.parametrize("option", ["lemmas", "metadata"])
def test_lemma_lists_and_metadata(option, write):
    rng, results = random.Random(0), 0
    files = [write("a.txt", "took tea"), write("b.txt", "takes")]
    text = {
        "lemmas": "lemma,form\ntake,took\nbe -> is, are\n",
        "metadata": "file,d\na,1950\nb,1961-02-03\n",
    }
    for _ in range(200):
        with suppress(AssocError):
            corpus = Corpus(files, **{option: write("t.csv", mutated_bytes(text[option], rng))})
            results += len(
                keywords(corpus, by="d:year" if option == "metadata" else "file", min_freq=1)
            )
    assert results
