"""Nodes on either side, pools, units, collexemes and documents, against plain loops."""

import math
import random
from collections import Counter, defaultdict
from itertools import combinations, pairwise

import pytest

import assocmeasures
from assoc_collocations import collocations
from assoc_collocations.findings import CollocationFindings
from assocmeasures import Corpus, InputError, UsageError, rank
from assocmeasures.text import blocks

POOL = {"b", "c"}
NAME = "d"  # Also a word of the text, from which the pool must stay apart.
NODE = f"{NAME} = b+c"


@pytest.fixture(params=["files", "index"])
def text(request, write, monkeypatch):
    """A corpus, and its documents as lists of sentences."""
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 64)
    rng = random.Random(5)

    def sentence():
        return rng.choices("abcdefghij", range(10, 0, -1), k=rng.randint(1, 7))

    documents = [[sentence() for _ in range(rng.randint(1, 5))] for _ in range(9)]
    for number, document in enumerate(documents):
        write(f"c/{number}.txt", "".join(" ".join(own) + "\n" for own in document))
    corpus = Corpus("c", tokenizer="whitespace")
    if request.param == "index":
        assocmeasures.index(corpus, "c.assoc")
        corpus = Corpus("c.assoc")
    return corpus, documents


def window(left, right):
    return lambda s: [
        (x, s[j])
        for i, x in enumerate(s)
        for j in range(max(i - left, 0), min(i + right + 1, len(s)))
        if j != i
    ]


def skipping(sentence):
    return zip(sentence, sentence[2:], strict=False)


def listed(documents, pairs_in):
    """The document of each occurrence, by pair."""
    found = defaultdict(list)
    for number, document in enumerate(documents):
        for pair in (pair for sentence in document for pair in pairs_in(sentence)):
            found[pair].append(number)
    return found


def tables(found):
    f1, f2 = Counter(), Counter()
    for (x, y), own in found.items():
        f1[x] += len(own)
        f2[y] += len(own)
    return {(x, y): (len(own), f1[x], f2[y], f1.total()) for (x, y), own in found.items()}


def rows(result):
    own = result.to_pylist()
    return sorted(((r["w1"], r["w2"]), (r["f"], r["f1"], r["f2"], r["N"])) for r in own)


def pooled(documents):
    return [[["*" if w in POOL else w for w in s] for s in document] for document in documents]


def named(expected):
    return sorted(
        (tuple(w.replace("*", NAME) for w in pair), own) for pair, own in expected.items()
    )


def dp(numbers, documents):
    sizes, counts = [sum(map(len, own)) for own in documents], Counter(numbers)
    return sum(abs(counts[i] / len(numbers) - n / sum(sizes)) for i, n in enumerate(sizes)) / 2


WAYS = [
    ({}, pairwise),
    ({"pattern": "[] [] []"}, skipping),
    ({"left": 2, "right": 1}, window(2, 1)),
    ({"window": 2}, window(2, 2)),
]


@pytest.mark.parametrize(("options", "pairs_in"), WAYS[:2])
@pytest.mark.parametrize(("side", "places"), [(None, (0, 1)), ("first", (0,)), ("second", (1,))])
def test_a_node_stands_on_either_side(text, options, pairs_in, side, places):
    corpus, documents = text
    for node, words, own in (("b,c", POOL, documents), (NODE, {"*"}, pooled(documents))):
        result = collocations(corpus, node=node, node_side=side, min_freq=1, **options)
        every = tables(listed(own, pairs_in))
        kept = {pair: t for pair, t in every.items() if words & {pair[i] for i in places}}
        assert rows(result) == named(kept)


def test_a_phrase_stands_on_either_side(write):
    write("t.txt", "kind old heart beats\nkind old heart\nkind word\n")
    result = collocations("t.txt", node="old heart", min_freq=1)
    assert rows(result) == [
        (("kind", "old heart"), (2, 3, 2, 6)),
        (("old heart", "beats"), (1, 1, 1, 6)),
    ]


def test_a_named_pool_is_one_node_of_a_window(text):
    corpus, documents = text
    every = tables(listed(pooled(documents), window(2, 2)))
    result = collocations(corpus, node=NODE, window=2, min_freq=1)
    assert rows(result) == named({pair: t for pair, t in every.items() if pair[0] == "*"})


def test_a_named_pool_counts_once_in_an_aligned_line(write):
    write("a.txt", "sea river\nriver\nhill\n")
    write("b.txt", "x\nx y\nx\n")
    result = collocations("a.txt", aligned="b.txt", node="water = sea+river", min_freq=1)
    assert rows(result) == [(("water", "x"), (2, 2, 3, 3)), (("water", "y"), (1, 2, 1, 3))]


@pytest.mark.parametrize(("options", "pairs_in"), WAYS)
@pytest.mark.parametrize("node", [None, "b"])
def test_documents_and_dispersion(text, options, pairs_in, node):
    corpus, documents = text
    found, options = listed(documents, pairs_in), options | {"node": node, "min_freq": 1}
    result = collocations(corpus, min_docs=2, dispersion=True, jobs=3, **options)
    every = rows(collocations(corpus, **options))
    assert rows(result) == [row for row in every if len(set(found[row[0]])) > 1]
    for row in result.to_pylist():
        own = found[row["w1"], row["w2"]]
        assert (row["docs"], row["dp"]) == (len(set(own)), pytest.approx(dp(own, documents)))


def test_the_documents_of_longer_units(text):
    corpus, documents = text
    found = listed(documents, lambda s: map(" ".join, zip(s, s[1:], s[2:], strict=False)))
    result = collocations(corpus, ngram=3, min_docs=2, dispersion=True, min_freq=1, jobs=2)
    assert {f"{r['w1']} {r['w2']}": (r["docs"], r["dp"]) for r in result.to_pylist()} == {
        unit: (len(set(own)), pytest.approx(dp(own, documents)))
        for unit, own in found.items()
        if len(set(own)) > 1
    }


def test_relations_have_either_side_pools_and_documents(write):
    def sentence(verb, noun):
        return f"1\t{verb}\t_\t_\t_\t_\t0\troot\t_\t_\n2\t{noun}\t_\t_\t_\t_\t1\tobj\t_\t_\n\n"

    write("c/1.conllu", sentence("cross", "sea") + sentence("see", "sea") + sentence("see", "hill"))
    write("c/2.conllu", sentence("cross", "river"))
    result = collocations("c", relation="obj", node="water = sea+river", min_docs=2, min_freq=1)
    assert rows(result) == [(("cross", "water"), (2, 2, 3, 4))]


@pytest.mark.parametrize("within", ["sentence", "document"])
@pytest.mark.parametrize(("node", "first"), [(None, ""), ("e,c", "ce"), (NODE, "*")])
def test_the_distinct_words_of_a_unit(text, within, node, first):
    corpus, documents = text
    documents = pooled(documents) if node == NODE else documents
    units = [set(s) for own in documents for s in own]
    if within == "document":
        units = [{w for s in own for w in s} for own in documents]
    f = Counter(word for unit in units for word in unit)
    ordered = (sorted(unit, key=lambda w: (w not in first, w)) for unit in units)
    pairs = Counter(p for own in ordered for p in combinations(own, 2) if p[0] in first or not node)
    expected = {(x, y): (n, f[x], f[y], len(units)) for (x, y), n in pairs.items()}
    result = collocations(corpus, within=within, node=node, min_freq=1, jobs=2)
    assert rows(result) == named(expected)


def test_a_unit_may_have_3000_words_or_any_number_with_a_node(write):
    write("t.txt", " ".join(f"w{i}" for i in range(3001)))
    with pytest.raises(InputError, match=r"more than 3,000 distinct words.*--node"):
        collocations("t.txt", within="document")
    assert len(collocations("t.txt", within="document", node="w7", min_freq=1)) == 3000


@pytest.mark.parametrize("pattern", ['"a" @"[b-f]"', '"a"+ @"[b-f]"'])
def test_collexemes(text, pattern):
    corpus, documents = text
    found = listed(documents, lambda s: [y for x, y in pairwise(s) if x == "a" and y in "bcdef"])
    f = Counter(w for own in documents for s in own for w in s if w in "bcdef")
    matches = sum(map(len, found.values()))
    result = collocations(corpus, pattern=pattern, collexemes=True, min_freq=1, min_docs=1)
    assert rows(result) == sorted(
        ((pattern, w), (len(own), matches, f[w], f.total())) for w, own in found.items()
    )
    docs = dict(zip(result["w2"].to_pylist(), result["docs"].to_pylist(), strict=True))
    assert docs == {w: len(set(own)) for w, own in found.items()}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"collexemes": True}, "add --pattern"),
        ({"collexemes": True, "pattern": "[] []"}, "one slot"),
        ({"collexemes": True, "pattern": "@[] @[]"}, "one slot"),
        ({"collexemes": True, "pattern": "[] @[]?"}, "one slot"),
        ({"collexemes": True, "pattern": "[] @[]", "window": 2}, "cannot be combined"),
        ({"node_side": "first"}, "add --node"),
        ({"node_side": "first", "node": "a", "window": 2}, "--left or --right"),
        ({"within": "sentence", "ngram": 3}, "cannot be combined"),
        ({"aligned": "t.txt", "min_docs": 2}, "cannot be combined"),
    ],
)
def test_options_that_cannot_take_effect_are_refused(write, options, message):
    write("t.txt", "a b\n")
    with pytest.raises(UsageError, match=message):
        collocations("t.txt", **options)


def test_a_pair_that_is_commoner_than_its_word(write):
    write("t.txt", "green tea is green\ngreen hills are far\n")
    options = {"window": 3, "marginals": "corpus", "min_freq": 1, "significance": True}
    result = collocations("t.txt", node="tea", measure="llr,log_dice,t_score,jaccard", **options)
    whole, green = result.to_pylist()
    assert (green["f"], green["f1"], green["f2"], green["N"]) == (2, 1, 3, 8)
    assert (green["llr"], green["jaccard"], green["p"], green["log_dice"]) == (None, None, None, 14)
    assert green["t_score"] == pytest.approx((2 - 3 / 8) / math.sqrt(2))
    assert "no 2x2 table" in green["note"]
    assert (whole["note"], whole["jaccard"]) == (None, 1)
    with pytest.raises(InputError):
        rank(result, measure="pmi")


@pytest.mark.parametrize("options", [{}, {"window": 2}, {"ngram": 3}, {"within": "sentence"}])
@pytest.mark.parametrize(("second", "is_hinted"), [("x y z\n", True), ("van horn ran\n", False)])
def test_the_hint_at_min_docs(write, options, second, is_hinted):
    write("c/1.txt", "van horn ran\n" * 5)
    write("c/2.txt", second * 5)
    result = collocations(Corpus("c", tokenizer="whitespace"), **options)
    assert ("--min-docs" in str(result.schema.metadata)) == is_hinted


def test_the_pairs_of_a_window_are_not_written_as_phrases(write):
    write("t.txt", "income tax\n" * 5 + "a b\n")
    result = collocations("t.txt", node="tax", window=2)
    assert CollocationFindings(result).names([0]) == ["tax near income"]
