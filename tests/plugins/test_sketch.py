import math
import random
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from assoc_collocations import collocations, sketch, sketch_lines
from assocmeasures import Corpus, InputError, UsageError, index, rank, save
from assocmeasures.text import blocks
from random_trees import conllu, sentences

pytestmark = pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning")
TREES = list(sentences(random.Random(1), 300))


def plain_pairs(trees):
    """The list, the word, its tag, the collocate and the wording of each occurrence."""
    for words in trees:
        for own, (_, _, _, head, label) in enumerate(words, 1):
            if label in ("root", "det", "case", "punct"):
                continue
            span = [own, head]
            cases = [i for i, word in enumerate(words, 1) if word[3:] == (own, "case")]
            label = label.removesuffix(":x")
            if label in ("obl", "nmod") and cases:
                ends = dict.fromkeys(words[i - 1][1] for i in (cases[0], cases[-1]))
                label, span = f"{label}:{'-'.join(ends)}", [*span, cases[0]]
            elif label == "nsubj" and words[head - 1][2] != "VERB":
                label = "nsubj:cop"
            wording = " ".join(word[0] for word in words[min(span) - 1 : max(span)])
            above, below = words[head - 1], words[own - 1]
            yield label, above[1], above[2], below[1], wording
            yield label if label == "conj" else f"{label}_of", *below[1:3], above[1], wording


@pytest.fixture(params=["files", "index", "part of an index"])
def corpus(request, write, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 2000)
    write("c/a.conllu", conllu(TREES[:100]))
    write("c/c.conllu", conllu(TREES[100:]))
    if request.param == "part of an index":
        write("c/b.conllu", conllu(TREES[:30]))
        return index("c", "c.assoc").where("file!=b.conllu")
    return Corpus("c") if request.param == "files" else index("c", "c.assoc")


def test_counts_and_lines_are_those_of_a_plain_loop(corpus):
    pairs, wordings = list(plain_pairs(TREES)), defaultdict(list)
    for relation, word, tag, collocate, wording in pairs:
        if (word, tag) == ("heart", "VERB"):
            wordings[relation, collocate].append(wording)
    n, f2 = Counter(p[0] for p in pairs), Counter((p[0], p[3]) for p in pairs)
    f1 = Counter(p[0] for p in pairs if p[1:3] == ("heart", "VERB"))
    rows = sketch(corpus, "Heart", upos="verb", min_freq=1).to_pylist()
    assert {(row["relation"], row["w2"]) for row in rows} == wordings.keys()
    for row in rows:
        relation, own = row["relation"], wordings[key := (row["relation"], row["w2"])]
        counts = len(own), f1[relation], f2[key], n[relation]
        assert (row["w1"], row["f"], row["f1"], row["f2"], row["N"]) == ("heart", *counts)
        assert row["log_dice"] == pytest.approx(14 + math.log2(2 * len(own) / sum(counts[1:3])))
        times = Counter(map(str.lower, own))
        assert row["example"] in own
        assert times[row["example"].lower()] == max(times.values())
    for row in rows[::25]:
        lines = sketch_lines(corpus, "heart", row["relation"], row["w2"], upos="VERB")
        assert sorted(lines["node"].to_pylist()) == sorted(wordings[row["relation"], row["w2"]])


def test_a_relation_has_the_marginals_of_collocations(write):
    corpus = Corpus(write("t.conllu", conllu(TREES)), attribute="lemma")
    pairs = collocations(corpus, relation="obj", min_freq=1).to_pylist()
    result = sketch(corpus, "heart", min_freq=1)
    own = {(r["w2"], r["f2"], r["N"]) for r in result.to_pylist() if r["relation"] == "obj"}
    assert own
    assert own <= {(r["w2"], r["f2"], r["N"]) for r in pairs}
    again = rank(result, measure="log_dice")
    assert sorted(again["log_dice"].to_pylist()) == sorted(result["log_dice"].to_pylist())


def tree(text):
    words = (word.split("/") for word in text.split())
    return [(lemma, lemma, tag, int(head), label) for lemma, tag, head, label in words]


@pytest.mark.parametrize(
    ("expected", "parses"),
    [
        (
            {("obj_of", "win"), ("nmod:of", "gold")},
            [
                "win/VERB/0/root a/DET/3/det heart/NOUN/1/obj of/ADP/5/case gold/NOUN/3/nmod",
                "win/VERB/0/ROOT a/DET/3/det heart/NOUN/1/dobj of/ADP/3/prep gold/NOUN/4/pobj",
            ],
        ),
        (
            {("obl:out-of_of", "come")},
            [
                "come/VERB/0/root out/ADP/4/case of/ADP/4/case heart/NOUN/1/obl",
                "come/VERB/0/root out/ADP/4/case of/ADP/2/fixed heart/NOUN/1/obl",
                "come/VERB/0/ROOT out/ADP/1/prep of/ADP/2/prep heart/NOUN/3/pobj",
            ],
        ),
        (
            {("nsubj:cop_of", "full"), ("nmod:poss", "her")},
            [
                "her/PRON/2/nmod:poss heart/NOUN/4/nsubj be/AUX/4/cop full/ADJ/0/root",
                "her/PRON/2/poss heart/NOUN/3/nsubj be/AUX/0/ROOT full/ADJ/3/acomp",
            ],
        ),
        (
            {("nsubj:pass_of", "break"), ("conj", "soul")},
            [
                "heart/NOUN/4/nsubj:pass and/CCONJ/3/cc soul/NOUN/1/conj break/VERB/0/root",
                "heart/NOUN/4/nsubjpass and/CCONJ/1/cc soul/NOUN/1/conj break/VERB/0/ROOT",
            ],
        ),
        (
            {("obl:in_of", "lie"), ("amod", "kind")},
            [
                "lie/VERB/0/root in/ADP/5/case a/DET/5/det kind/ADJ/5/amod heart/NOUN/1/obl",
                "lie/VERB/0/ROOT in/ADP/1/mo a/DET/2/nk kind/ADJ/5/nk heart/NOUN/2/nk",
            ],
        ),
    ],
)
def test_each_set_of_labels_gives_the_same_sketch(expected, parses, write):
    for parse in parses:
        rows = sketch(write("t.conllu", conllu([tree(parse)])), "heart", min_freq=1).to_pylist()
        assert {(row["relation"], row["w2"]) for row in rows} == expected, parse


def modified(**nouns):
    return conllu(
        tree(f"{adjective}/ADJ/2/amod {noun}/NOUN/0/root")
        for noun, counts in nouns.items()
        for adjective, count in zip(("strong", "powerful"), counts, strict=True)
        for _ in range(count)
    )


def test_two_words_side_by_side(write):
    path = write("t.conllu", modified(tea=(6, 0), car=(1, 8), man=(4, 3)))
    rows = sketch(path, "strong", versus="powerful").to_pylist()
    assert {(r["w1"], r["w2"], r["f"], r["f_other"], r["prefers"]) for r in rows} == {
        ("strong", "tea", 6, 0, "strong"),
        ("powerful", "car", 8, 1, "powerful"),
        ("strong", "man", 4, 3, "(both)"),
        ("powerful", "man", 3, 4, "(both)"),
    }


def test_a_terminal_shows_panels_with_plain_headings(write, output_of):
    write("t.conllu", modified(tea=(6, 0), car=(1, 8), man=(4, 3)))
    screen = re.sub(r"\x1b\[[\d;]*m", "", output_of("sketch t.conllu tea", width=80))
    assert re.search(r"adjectives that modify tea.*\n.*\nstrong +6 +13.50 +strong tea", screen)
    screen = output_of("sketch t.conllu strong --versus powerful", width=80)
    assert re.search(r"tea 6:0 +man 4:3 +car 1:8", screen)


@pytest.mark.parametrize("versus", [None, "powerful"])
def test_a_report_has_panels_and_lines_and_keeps_text_as_text(versus, write):
    path = write("t.conllu", modified(**{"<b>tea": (7, 2)}))
    save(sketch(path, "strong", versus=versus), "r.html", examples=path)
    page = Path("r.html").read_text("utf-8")
    assert "nouns that <i>strong" in page
    assert page.count("<mark>strong</mark> <mark>&lt;b&gt;tea</mark>") == 5
    assert "<b>tea" not in page


def test_mistakes_name_their_remedy(write):
    path = write("t.conllu", conllu(TREES[:40]))
    with pytest.raises(InputError, match="form of 'heart'"):
        sketch(path, "hearts")
    with pytest.raises(InputError, match=r"never ADV.*NOUN \("):
        sketch(path, "heart", upos="ADV")
    with pytest.raises(UsageError, match="another word"):
        sketch(path, "heart", versus="Heart")
    unparsed = write("u.conllu", conllu([tree("heart/NOUN/0/_")]))
    for untagged in (write("t.txt", "kind heart"), index("t.txt", "t.assoc"), unparsed):
        with pytest.raises(InputError, match=r"assoc index \S+ --tagger"):
            sketch(untagged, "heart")


def test_a_word_in_no_relation_has_an_empty_sketch(write):
    path = write("t.conllu", conllu([tree("the/DET/2/det sea/NOUN/0/root")]))
    result = sketch(path, "the")
    assert not len(result)
    assert " ".join(result.column_names) == "relation w1 w2 f f1 f2 N log_dice example"


def test_an_index_needs_neither_kernels_nor_scipy(write):
    index(write("t.conllu", conllu(TREES[:40])), "t.assoc")
    code = (
        "import sys, assoc_collocations as c; c.sketch('t.assoc', 'heart'); "
        "sys.exit(bool({'llvmlite', 'scipy', 'spacy'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
