"""Each way to pair words against plain loops, for any block size and number of threads."""

import random
import re
import statistics
from collections import Counter, defaultdict

import pytest

import plain
from assoc_collocations import collocations, compound
from assocmeasures import Corpus, concordance, frequencies
from random_text import as_corpus, random_sentences, vary_sizes

pytestmark = [
    pytest.mark.usefixtures("either_kernels"),
    pytest.mark.parametrize("seed", range(10)),
    pytest.mark.filterwarnings("ignore:There is no|No pair starts|--stopwords leaves no row"),
]
KINDS = ["words", "wrapped", "whitespace", "texts", "tokens"]


@pytest.fixture
def rng(seed, monkeypatch):
    vary_sizes(seed, rng := random.Random(seed), monkeypatch)
    return rng


@pytest.fixture
def text(seed, rng, write):
    """A corpus, its sentences, and its runs of words between punctuation."""
    sentences = random_sentences(rng)[:12]
    corpus, runs = as_corpus(KINDS[seed % 5], sentences, rng, write)
    return corpus, [[word for run in sentence for word in run] for sentence in sentences], runs


def check(result, distances, shown=None, labels=("w1", "w2")):
    """`distances` has a list for each pair of the whole list."""
    expected = plain.signatures(Counter({pair: len(ds) for pair, ds in distances.items()}))
    shown = list(filter(shown, expected))
    assert plain.signatures_in(result, labels) == {pair: expected[pair] for pair in shown}
    assert len(result) == len(shown)
    for pair, row in plain.by(result, *labels).items():
        ds = distances[pair]
        more = {
            "f_left": sum(d < 0 for d in ds),
            "f_right": sum(d > 0 for d in ds),
            "distance_mean": statistics.fmean(ds),
            "distance_sd": statistics.pstdev(ds),
            "fixedness": max(Counter(ds).values()) / len(ds),
        }
        assert {k: row[k] for k in more if k in row} == pytest.approx(
            {k: more[k] for k in more if k in row}
        )


@pytest.mark.parametrize("sides", [None, (2, 2), (0, 3), (4, 1), (3, 0)])
def test_windows_nodes_and_fixedness(text, rng, sides):
    corpus, sentences, runs = text
    left, right = sides or (0, 1)
    distances = defaultdict(list)
    for words in sentences if sides else runs:
        for i, word in enumerate(words):
            for j in range(max(i - left, 0), min(i + right + 1, len(words))):
                if j != i:
                    distances[word, words[j]].append(j - i)

    def is_commoner_order(pair):
        balance = sum(1 if d > 0 else -1 for d in distances[pair])
        return left != right or balance > 0 or (balance == 0 and pair[0] <= pair[1])

    options = {"min_freq": 0, "fixedness": True, "significance": True, "correction": "bonferroni"}
    options |= {"jobs": rng.choice([1, 2, 5])} | ({"left": left, "right": right} if sides else {})
    whole = collocations(corpus, **options)
    check(whole, distances, is_commoner_order)
    nodes = collocations(corpus, node="she,h*", **options)
    check(nodes, distances, lambda pair: {"she", "he", "her"} & set(pair[:1] if sides else pair))
    assert {"f_left", "fixedness"} - set(whole.column_names) == {"f_left"}
    assert {"f_left", "fixedness"} <= set(nodes.column_names)
    size = len({x for x, _ in distances}) * len({y for _, y in distances})
    for result in (whole, nodes):
        assert plain.column(result, "q") == pytest.approx(
            [min(1, p * size) for p in plain.column(result, "p")]
        )


@pytest.mark.parametrize("n", [3, 4, 8])
def test_ngrams(text, rng, n):
    corpus, _, runs = text
    grams = Counter(tuple(run[i : i + n]) for run in runs for i in range(len(run) - n + 1))
    cuts = [
        plain.signatures(Counter({(g[:k], g[k:]): f for g, f in grams.items()}))
        for k in range(1, n)
    ]
    expected = {}
    for gram in (gram for gram in grams if "he" not in (gram[0], gram[-1])):
        rows = [((gram[:k], gram[k:]), cuts[k - 1][gram[:k], gram[k:]]) for k in range(1, n)]
        parts, counts = max(rows, key=lambda row: row[1][1] * row[1][2])  # The lowest PMI.
        expected[tuple(map(" ".join, parts))] = counts
    options = {"measure": "pmi", "min_freq": 1, "stopwords": "he", "jobs": rng.choice([1, 3])}
    assert plain.signatures_in(collocations(corpus, ngram=n, **options)) == expected


def random_pattern(rng, depth=0):
    """A pattern over tags of one letter, and the same as a regular expression."""
    tokens = {'[pos="A"]': "A", '[pos!="A"]': "[^A]", "[]": ".", '[pos="b"%c | pos="P"]': "[BP]"}
    tokens['[!(pos="A|B") & pos=".*"]'] = "[^AB]"
    parts = []
    for _ in range(rng.randint(1, 3)):
        ours, theirs = rng.choice(list(tokens.items()))
        if depth < 2 and rng.random() < 0.3:
            choices = zip(
                *(random_pattern(rng, depth + 1) for _ in range(rng.randint(1, 2))), strict=True
            )
            ours, theirs = (f"({'|'.join(side)})" for side in choices)
        repeat = rng.choice(["", "", "", "?", "*", "+", "{2}", "{0,2}", "{2,}"])
        parts.append((ours + repeat, theirs + repeat))
    return " ".join(ours for ours, _ in parts), "".join(theirs for _, theirs in parts)


def test_patterns(rng, write):
    lines = ["".join(rng.choices("ABCP", k=rng.randint(1, 7))) for _ in range(12)]
    words = [
        ["," if tag == "P" else f"{tag}{i}".lower() for i, tag in enumerate(tags)] for tags in lines
    ]
    both = list(zip(lines, words, strict=True))
    write("t.txt", "\n".join(" ".join(map("{}/{}".format, ws, tags)) for tags, ws in both))
    for match, choose in [("shortest", min), ("longest", max)] * 6:
        pattern, expression = random_pattern(rng)
        distances = defaultdict(list)
        for tags, ws in both:
            for i in range(len(tags)):
                if ends := [
                    j for j in range(i, len(tags)) if re.fullmatch(expression, tags[i : j + 1])
                ]:
                    distances[" ".join(tags[i : choose(ends) + 1]), ws[choose(ends)]].append(
                        choose(ends) - i
                    )
        options = {"match": match, "pair": "pos*,word", "fixedness": True, "min_freq": 0}
        check(collocations(Corpus("t.txt", tagged="/"), pattern=pattern, **options), distances)


def test_patterns_in_plain_text(text, rng):
    corpus, _, runs = text
    distances = defaultdict(list)
    for run in runs:
        for i, word in enumerate(run):
            if word == "she" and "he" in run[i + 1 :]:
                j = run.index("he", i + 1)
                distances[run[j - 1], "he"].append(1)
    pattern = r'(@"SHE" | "SHE" "\w+"* @"\w+") @"he";'
    options = {"min_freq": 0, "fixedness": True, "jobs": rng.choice([1, 3])}
    check(collocations(corpus, pattern=pattern, **options), distances)


def test_relations(rng, write):
    lines, distances = [], {"obj": defaultdict(list), "nsubj": defaultdict(list)}
    for _ in range(25):
        words = rng.choices("ABCD,", k=rng.randint(1, 8))
        for i, word in enumerate(words, 1):
            head = rng.choice([j for j in range(len(words) + 1) if j != i])
            relation = rng.choice(["obj", "nsubj", "nsubj:pass", "objx"])
            lines.append(f"{i}\t{word}\t_\tX\t_\t_\t{head}\t{relation}\t_\t_")
            if head and relation != "objx" and "," not in (word, words[head - 1]):
                distances[relation.split(":")[0]][words[head - 1].lower(), word.lower()].append(
                    i - head
                )
        lines.append("")
    write("t.conllu", "\n".join(lines))
    options = {"min_freq": 0, "fixedness": True, "node": "A,b"}
    sketch = collocations("t.conllu", relation="all", **options)
    for name, expected in distances.items():
        alone = collocations("t.conllu", relation=name, **options)
        check(alone, expected, lambda pair: set(pair) & set("ab"))
        own = sketch.filter([relation == name for relation in plain.column(sketch, "relation")])
        assert own.drop_columns("relation").equals(alone)


def test_aligned_lines(rng, write):
    sides = [[["a"]] + [rng.choices("abcde", k=rng.randint(0, 5)) for _ in range(20)] for _ in "12"]
    texts = [[rng.choice([" ", "! ", ", "]).join(line) for line in side] for side in sides]
    ending = rng.choice(["\n", "\r\n"])
    files = [
        write(f"{i}.txt", "".join(line + ending for line in side)) for i, side in enumerate(texts)
    ]
    ours, theirs = rng.choice(
        [files, map(Corpus.from_texts, texts), map(Corpus.from_tokens, sides)]
    )
    f = Counter((x, y) for a, b in zip(*sides, strict=True) for x in set(a) for y in set(b))
    f1, f2 = (Counter(word for line in side for word in set(line)) for side in sides)
    result = collocations(ours, aligned=theirs, min_freq=0)
    assert plain.signatures_in(result) == {(x, y): (n, f1[x], f2[y], 21) for (x, y), n in f.items()}


def test_frequencies_and_the_lines_behind_a_pair(text):
    corpus, sentences, _ = text
    f = Counter(word for sentence in sentences for word in sentence)
    rows = [
        (word, n, n * 1e6 / f.total()) for word, n in sorted(f.items(), key=lambda x: (-x[1], x[0]))
    ]
    assert [tuple(row.values()) for row in frequencies(corpus).to_pylist()] == rows
    assert [node.lower() for node in plain.column(concordance(corpus, node="he"), "node")] == [
        "he"
    ] * f["he"]
    kept = [[word for word in sentence if f[word] >= 3] for sentence in sentences]
    near = sum(
        s[max(i - 2, 0) : i + 2].count("she") for s in kept for i, w in enumerate(s) if w == "he"
    )
    assert (
        len(concordance(corpus, node="he", near="she", left=2, right=1, vocab_min_freq=3)) == near
    )


def test_compounds(text):
    corpus, sentences, runs = text
    phrases = ["she he she", "she she", "she he", "he she", "he her"]
    expression = re.compile(rf"(?<!\S)({'|'.join(phrases)})(?!\S)")
    joined = [expression.sub(lambda m: m[0].replace(" ", "_"), " ".join(run)) for run in runs]
    result = plain.column(compound(corpus, phrases=phrases), "sentence")
    assert " ".join(result) == " ".join(joined)
    assert [line.replace("_", " ").split() for line in result] == sentences
