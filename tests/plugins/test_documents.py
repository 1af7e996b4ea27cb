"""The tests by documents and by stretches, against their definitions on full matrices."""

import math
import random
from collections import Counter
from functools import partial

import numpy as np
import pyarrow as pa
import pytest
from scipy import stats
from scipy.special import logsumexp

import document_statistics as defined
from assoc_bias import bias, contexts
from assoc_keywords import keywords, mid_p
from assocmeasures import Corpus, InputError, UsageError
from assocmeasures.tables.results.record import settings_of
from plain import by, column
from random_text import vary_sizes

WAYS = ["block", "wrapped", "line", "file", "texts", "tokens", "rows", "speakers", "vertical"]


def random_documents(rng, count, way=None):
    """Each is a list of sentences."""
    documents = []
    for _ in range(count):
        words = ["she", "he", "her", "x", "y", *rng.choices("abcdef", k=3)]
        sentences = 1 if way in ("line", "tokens") else rng.randint(1, 3)
        documents.append([rng.choices(words, k=rng.randint(2, 9)) for _ in range(sentences)])
    return documents


def saved(way, documents, name, rng, write):
    texts = ["\n".join(map(" ".join, document)) for document in documents]
    end = rng.choice(["\n", "\r\n"])
    if way in ("block", "line"):
        blank = rng.choice(["\n\n", "\n \t\n", "\n\n\n"]) if way == "block" else "\n"
        return Corpus(write(name, blank.join(texts).replace("\n", end)), documents=way)
    if way == "wrapped":
        text = "\n\n".join(t.replace("\n", "! ").replace(" ", end) for t in texts)
        return Corpus(write(name, text), documents="block", line_breaks="space")
    if way == "file":
        return Corpus([write(f"{name}/{i}.txt", text) for i, text in enumerate(texts)])
    if way == "texts":
        return Corpus.from_texts(texts)
    if way == "tokens":
        return Corpus.from_tokens(document[0] for document in documents)
    if way == "rows":
        return Corpus.from_table(pa.table({"text": texts}))
    if way == "speakers":
        turns = sorted((k, -i, s) for i, d in enumerate(documents) for k, s in enumerate(d))
        rows = [{"who": -i, "text": " ".join(s)} for _, i, s in turns]
        return Corpus.from_table(pa.Table.from_pylist(rows), document_column="who")
    lines = ("".join("<s>\n" + "\n".join(s) + "\n</s>\n" for s in d) for d in documents)
    return Corpus(write(f"{name}.vrt", "".join(f"<text>\n{d}</text>\n" for d in lines)))


def occurrences(documents, n=1):
    """Each token's document, and the run of n words that starts there, if any."""
    return [
        (number, " ".join(s[i : i + n]) if i + n <= len(s) else None)
        for number, document in enumerate(documents)
        for s in document
        for i in range(len(s))
    ]


def by_documents(tokens):
    return [[t for t in tokens if t[0] == number] for number in sorted({t[0] for t in tokens})]


def matrix(units, words, in_tokens=False):
    """The counts and sizes of the units that are not empty."""
    counts = [Counter(phrase for _, phrase in unit) for unit in units]
    sizes = np.array([c.total() - (0 if in_tokens else c[None]) for c in counts], float)
    x = np.array([[c[word] for word in words] for c in counts], float)
    return x[sizes > 0], sizes[sizes > 0]


def check_ends(result, low, high):
    """An end beyond a ratio of 1e15 is given as none."""
    for name, end in (("ci_low", low), ("ci_high", high)):
        wanted = np.where(np.abs(end) > math.log2(1e15), np.sign(end) * np.inf, end)
        assert column(result, name) == pytest.approx(wanted, abs=1e-6)


def check_keywords(result, ours, theirs, in_tokens=False):
    words = column(result, "word")
    assert set(words) == {phrase for unit in ours + theirs for _, phrase in unit} - {None}
    (x1, n1), (x2, n2) = (matrix(side, words, in_tokens) for side in (ours, theirs))
    phi, p, low, high = defined.keywords(x1, n1, x2, n2)
    assert column(result, "f_target") == x1.sum(0).tolist()
    assert set(column(result, "n_reference")) == {n2.sum()}
    assert column(result, "p") == pytest.approx(p, rel=1e-7)
    assert column(result, "log10_p") == pytest.approx(np.log10(p))
    assert column(result, "q") == pytest.approx(stats.false_discovery_control(p))
    check_ends(result, low, high)
    a, b = (np.maximum(x.sum(0), 0.5) for x in (x1, x2))
    se = np.sqrt(phi * (1 / a - 1 / n1.sum() + 1 / b - 1 / n2.sum())) / math.log(2)
    assert column(result, "se") == pytest.approx(se)


def check_documents(result, ours, theirs, in_tokens=False):
    (x1, n1), (x2, _) = (matrix(s, column(result, "word"), in_tokens) for s in (ours, theirs))
    assert column(result, "docs_target") == (x1 > 0).sum(0).tolist()
    assert column(result, "docs_reference") == (x2 > 0).sum(0).tolist()
    dp = [abs(x / x.sum() - n1 / n1.sum()).sum() / 2 if x.any() else None for x in x1.T]
    assert column(result, "dp_target") == pytest.approx(dp)


PAIRS = '"[a-z]+" "[a-z]+"'
UNITS = [{}, {"ngram": 2}, {"pattern": PAIRS}, {"pattern": PAIRS, "size": "matches"}, {"ngram": 3}]


@pytest.mark.usefixtures("either_kernels")
@pytest.mark.parametrize("seed", range(3 * len(WAYS)))
def test_keywords(seed, write, monkeypatch):
    rng, way, units = random.Random(seed), WAYS[seed % len(WAYS)], UNITS[seed % len(UNITS)]
    vary_sizes(seed + 2, rng, monkeypatch)
    route = ["documents", "too few", "asked"][seed // len(WAYS)]
    numbers = 2 if route == "too few" else rng.randint(5, 12), rng.randint(5, 24)
    sides = [random_documents(rng, number, way) for number in numbers]
    corpora = [saved(way, side, name, rng, write) for side, name in zip(sides, "tr", strict=True)]
    asked = "stretch" if route == "asked" else None
    result = keywords(*corpora, min_freq=1, jobs=rng.randint(1, 4), documents=asked, **units)

    tokens = [occurrences(side, units.get("ngram", 2 if units else 1)) for side in sides]
    documents, in_tokens = list(map(by_documents, tokens)), units == {"pattern": PAIRS}
    stretches = [defined.stretches(side, min(map(len, tokens))) for side in tokens]
    check_keywords(result, *(documents if route == "documents" else stretches), in_tokens)
    if min(len(matrix(side, [], in_tokens)[1]) for side in documents) > 1:
        check_documents(result, *documents, in_tokens)
    assert settings_of(result)["unit"] == ("documents" if route == "documents" else "stretches")


@pytest.mark.parametrize("documents", [1, 6])
@pytest.mark.parametrize("other", ["list", "list first", "subtracted"])
def test_without_documents_only_the_texts_own_words_are_tested(documents, other):
    rng = random.Random(documents)
    ours, theirs = random_documents(rng, 18), random_documents(rng, 30)
    ours = [[s for d in ours[i::documents] for s in d] for i in range(documents)]
    texts = [["\n".join(map(" ".join, d)) for d in side] for side in (ours, theirs)]
    text, counts = Corpus.from_texts(texts[0]), Counter(w for _, w in occurrences(theirs))
    counts["once"], texts[1] = 1, [*texts[1], "once"]
    if other == "subtracted":
        whole = Corpus.from_texts(texts[0] + texts[1])
        result = keywords(text, whole, reference_includes_target=True, min_freq=1)
    else:
        result = keywords(*[text, counts][:: -1 if other == "list first" else 1], min_freq=1)
    tested = result.filter(pa.compute.is_valid(result["p"]))
    tokens = occurrences(ours)
    own = Counter(word for _, word in tokens)
    words = column(tested, "word")
    assert set(words) == {w for w in own if own[w] / own.total() > counts[w] / counts.total()}
    assert result["ci_low"].null_count == result["se"].null_count == len(result) - len(words)
    units = by_documents(tokens) if documents > 2 else defined.stretches(tokens)
    f = np.array([counts[word] for word in words])
    _, p, low, high = defined.keywords_against_list(*matrix(units, words), f, counts.total())
    assert column(tested, "p") == pytest.approx(p)
    check_ends(tested, *((-high, -low) if other == "list first" else (low, high)))


def test_two_lists_get_no_test_unless_the_textbook_one_is_asked_for():
    lists = {"tea": 90, "milk": 1}, {"tea": 1, "milk": 90}
    assert column(keywords(*lists), "p") == [None, None]
    assert max(column(keywords(*lists, documents="none"), "p")) < 1e-40
    with pytest.raises(InputError, match="--documents none"):
        keywords(*lists, max_q=0.05)


def contexts_of(documents, groups, window, least):
    """For each token, its document and what it adds to each group's contexts."""
    f = Counter(word for _, word in occurrences(documents))
    for number, sentence in ((i, s) for i, document in enumerate(documents) for s in document):
        for place, word in enumerate(sentence):
            left, right = (
                [w for w in side if f[w] >= least]
                for side in (sentence[:place], sentence[place + 1 :])
            )
            near = left[-window:] + right[:window]
            yield number, [near if word in group else [] for group in groups]


@pytest.mark.usefixtures("either_kernels")
@pytest.mark.parametrize("seed", range(2 * len(WAYS)))
def test_bias(seed, write, monkeypatch):
    rng, way, asked = random.Random(seed), WAYS[seed // 2], [None, "stretch"][seed % 2]
    vary_sizes(seed // 2, rng, monkeypatch)
    monkeypatch.setattr(contexts, "_EVENTS_AT_ONCE", 1)
    documents = random_documents(rng, 50, way)
    for number, document in enumerate(documents):  # Tokens of a stretch, but in no window.
        document[0].insert(1, f"rare{number}")
    options = {"a": "she,her", "b": "he", "c": "x,a+b,b+c+x,she", "window": 3, "vocab_min_freq": 2}
    result = bias(saved(way, documents, "t", rng, write), **options, jobs=3, documents=asked)

    tokens = list(contexts_of(documents, (["she", "her"], ["he"]), 3, 2))
    pools = [label.split("+") for label in column(result, "word")]

    def counted(units):
        for side in (0, 1):
            near = [[word for _, own in unit for word in own[side]] for unit in units]
            yield np.array([[sum(map(n.count, pool)) for pool in pools] for n in near], float)
            yield np.array(list(map(len, near)), float)

    _, p, low, high = defined.bias(*counted((defined.stretches if asked else by_documents)(tokens)))
    assert column(result, "p") == pytest.approx(p, rel=1e-9)
    check_ends(result, low, high)
    xa, _, xb, _ = counted(by_documents(tokens))
    assert column(result, "docs_a") == (xa > 0).sum(0).tolist()
    assert column(result, "docs_b") == (xb > 0).sum(0).tolist()


@pytest.mark.parametrize("seed", range(3))
def test_a_joined_phrase_lies_in_the_stretch_of_its_first_token(seed, monkeypatch):
    rng = random.Random(seed)
    vary_sizes(seed + 1, rng, monkeypatch)
    items = ["the old man", "she", "x", "y"]
    sentences = [rng.choices(items, k=rng.randint(2, 9)) for _ in range(40)]
    text = "\n".join(map(" ".join, sentences))
    result = bias(Corpus.from_texts([text]), a="she", b="the old man", c="x", window=2, jobs=3)
    # The same tokens, of which all but the phrase's first are too rare for the vocabulary.
    parts = text.split("old man")
    twin = "".join(f"{part}o{i} m{i}" for i, part in enumerate(parts[:-1])) + parts[-1]
    same = bias(Corpus.from_texts([twin]), a="she", b="the", c="x", window=2, vocab_min_freq=2)
    assert result.equals(same)


@pytest.mark.parametrize("speakers_change_party", [False, True])
def test_each_group_against_the_rest(speakers_change_party):
    """The last party has two speakers, too few for a test across them."""
    rng = random.Random(0)
    rows = [
        {"who": i, "party": rng.randrange(3) if speakers_change_party else i % 3, "text": s}
        for i, document in enumerate(random_documents(rng, 30))
        for s in map(" ".join, document)
    ] + [{"who": 30 + i // 8, "party": 3, "text": "x a x b y"} for i in range(16)]
    corpus = Corpus.from_table(pa.Table.from_pylist(rows), document_column="who")
    result = keywords(corpus, by="party", min_freq=1)
    rows.sort(key=lambda row: row["who"])
    tokens = [
        [
            (row["who"], word)
            for row in rows
            if row["party"] == party
            for word in row["text"].split()
        ]
        for party in range(4)
    ]
    for party in range(4):
        own, others = result.filter(pa.compute.field("group") == str(party)), tokens.copy()
        target = others.pop(party)
        documents = by_documents(target), by_documents([t for other in others for t in other])
        rest = [stretch for other in others for stretch in defined.stretches(other)]
        check_keywords(own, *(documents if party < 3 else (defined.stretches(target), rest)))
        check_documents(own, *documents)
    assert settings_of(result)["unit"] == "documents or stretches"


def test_a_group_is_cut_on_its_own_and_the_reference_to_its_length():
    rng = random.Random(1)
    texts = [" ".join(rng.choices("abcde", k=size)) for size in (90, 700, 300)]
    table = pa.table({"party": ["small", "large"], "text": texts[:2]})
    result = keywords(Corpus.from_table(table), Corpus.from_texts(texts[2:]), by="party")
    *groups, reference = (occurrences([[text.split()]]) for text in texts)
    for name, group in zip(("small", "large"), groups, strict=True):
        theirs = defined.stretches(reference, min(len(group), len(reference)))
        own = result.filter(pa.compute.field("group") == name)
        check_keywords(own, defined.stretches(group), theirs)


@pytest.mark.parametrize("seed", range(12))
def test_an_interval_excludes_no_difference_exactly_when_p_is_at_most_the_level(seed, monkeypatch):
    monkeypatch.setenv("ASSOC_COMPILE", "1")
    rng = np.random.default_rng(seed)
    level, asked = [0.05, 0.01, 0.2][seed % 3], [None, "stretch"][seed % 2]
    ours, theirs = bursty(rng, 3 + seed // 4), bursty(rng, 3 + 2 * (seed // 3))
    for document in ours:
        document[::4] = rng.choice(["she", "he", "w0", "w1"], len(document[::4]))
    options = {"min_freq": 1, "confidence": round(1 - level, 2), "documents": asked}
    corpora = Corpus.from_tokens(ours), Corpus.from_tokens(theirs)
    for result in (
        keywords(*corpora, measure=["log_ratio", "bias"][seed % 2], **options),
        keywords(corpora[0], Counter(w for d in theirs for w in d), **options),
        bias(Corpus.from_tokens(ours + ours[:3]), a="she", b="he", **options),
    ):
        rows = [row for row in result.to_pylist() if row["p"] is not None]
        excludes = [row["ci_low"] > 0 or row["ci_high"] < 0 for row in rows]
        assert len(rows) > 50
        assert excludes == [row["p"] <= level for row in rows]


def test_three_documents_a_side_cannot_give_a_p_below_one_in_twenty():
    corpora = [Corpus.from_texts([f"{word} x " * 500] * 3) for word in ("tea", "milk")]
    row = by(keywords(*corpora), "word")["tea"]
    assert (row["p"], row["ci_low"] > 0, row["ci_high"]) == (0.05, True, math.inf)
    row = by(keywords(*corpora, confidence=0.99), "word")["tea"]
    assert (row["ci_low"], row["ci_high"]) == (-math.inf, math.inf)


def test_other_measures_get_their_score_and_the_wider_error():
    corpora = [Corpus.from_tokens(bursty(np.random.default_rng(seed), 4)) for seed in (0, 1)]
    ratio, textbook = (keywords(*corpora, documents=unit) for unit in (None, "none"))
    odds, plain_odds = (
        keywords(*corpora, measure="llr,log_odds", documents=u) for u in (None, "none")
    )
    widening = np.divide(column(ratio, "se"), column(textbook, "se"))
    se = widening * column(plain_odds, "se")
    assert column(odds, "ci_high") == pytest.approx(column(odds, "log_odds") + defined.Z * se)
    assert column(odds, "p") == column(ratio, "p")
    decimal = keywords(*corpora, log_base=10)
    assert column(decimal, "ci_low") == pytest.approx(np.log10(2) * ratio["ci_low"].to_numpy())


def test_the_mid_p_of_very_small_and_very_large_counts():
    rng = np.random.default_rng(0)
    a, b = 10 ** rng.uniform(-0.5, 7, (2, 300))
    with np.errstate(all="ignore"):
        wanted = [defined._lowest_log_odds(*pair) for pair in zip(a, b, strict=True)]
        assert mid_p.lowest_log_odds(a, b, 0.05) == pytest.approx(wanted, abs=1e-6)
        for x, y in [(3000, 10), (10**6, 9 * 10**5), (5000, 100), (2000, 0)]:
            terms = stats.binom.logpmf(np.arange(x, x + 10**4), x + y, 0.5)
            terms[0] -= math.log(2)
            found = mid_p.log_upper_tail(np.array([x], float), np.array([y], float), 0.0)
            assert found == pytest.approx([logsumexp(terms)], rel=1e-9)


@pytest.mark.parametrize(
    ("sizes", "options", "expected"),
    [
        ((1, 30), {}, "llr log_ratio se ci_low ci_high p log10_p q"),
        ((2, 30), {"measure": "pmi"}, "docs_target docs_reference dp_target pmi p log10_p q"),
        ((5, 5), {"significance": False}, "docs_target docs_reference dp_target llr log_ratio"),
        ((5, 5), {"documents": "none", "measure": "llr"}, "llr p log10_p q"),
    ],
)
def test_which_columns_appear(sizes, options, expected):
    result = keywords(*(Corpus.from_texts(["a b a"] * n + ["", "!"]) for n in sizes), **options)
    assert result.column_names[5:] == expected.split()


def test_min_docs_counts_the_side_where_a_word_is_commoner_and_asks_no_more_than_it_has():
    target = Corpus.from_texts(["burst burst burst burst tea", "tea", "tea"])
    reference = Corpus.from_texts(["x x x burst", "x y y y burst"])
    assert set(column(keywords(target, reference, min_freq=1, min_docs=3), "word")) == {"tea", "x"}
    listed = keywords(target, {"x": 9, "y": 1}, min_freq=1, min_docs=2)
    assert set(column(listed, "word")) == {"tea", "x", "y"}
    corpus = Corpus.from_texts(["she a a a", "she b", "she b", "he a b c c c c c c"])
    assert set(column(bias(corpus, a="she", b="he", min_freq=1, min_docs=2), "word")) == {"b", "c"}
    with pytest.raises(UsageError, match="--documents none"):
        keywords(Corpus.from_texts(["a"], documents="none"), target, min_docs=2)


def test_the_metadata_says_what_a_small_p_means_and_what_to_try():
    rows = [{"author": "ab"[i % 2], "side": i // 6, "text": f"x y z w{i}"} for i in range(12)]
    settings = settings_of(keywords(Corpus.from_table(pa.Table.from_pylist(rows)), by="side"))
    said = " ".join(settings["about_tests"])
    assert settings["unit"] == "documents"
    for part in ("a small p means", "does not show", "--sort interval", "--document-column author"):
        assert part in said


def test_file_and_none_overrule_rows_and_marked_texts(write):
    for i in ("/1", "/2", "2/1", "2/2"):
        write(f"t{i}.csv", "id,text\n1,a b\n2,a\n")
        write(f"v{i}.vrt", "<text>\na\nb\n</text>\n<text>\na\n</text>\n")
    for path, options in (("t", {"text_column": "text"}), ("v", {})):
        for documents, holding in {"auto": 4, "file": 2, "none": None}.items():
            corpora = (Corpus(own, documents=documents, **options) for own in (path, f"{path}2"))
            assert by(keywords(*corpora), "word")["a"].get("docs_target") == holding


def test_tagged_texts_in_memory_are_documents():
    corpora = (Corpus.from_texts(["a/X b/Y\na/X", "a/X"], tagged="/") for _ in "tr")
    assert by(keywords(*corpora), "word")["a"]["docs_target"] == 2


def bursty(rng, documents):
    """Each document draws its own rates for 1,000 words."""
    rates = rng.gamma(0.15, size=(documents, 1000)) / np.arange(100, 1100)
    lengths = rng.integers(200, 1500, documents)
    draws = (rng.choice(1000, n, p=r / r.sum()) for r, n in zip(rates, lengths, strict=True))
    return [[f"w{i}" for i in draw] for draw in draws]


def check_null(job):
    def share(name, documents):
        return np.mean(np.array(column(job(documents=documents), name)) < 0.05)

    assert share("p", "none") > 0.2
    assert 0.01 < share("p", None) < 0.07
    assert 0.01 < share("p", "stretch") < 0.07
    assert share("q", None) < 0.002


@pytest.mark.parametrize("seed", range(2))
def test_bursts_fool_only_the_textbook_test_and_a_planted_keyword_is_found(seed, monkeypatch):
    monkeypatch.setenv("ASSOC_COMPILE", "1")
    documents = bursty(np.random.default_rng(seed), 600)
    ours, theirs = documents[:300], Corpus.from_tokens(documents[300:])
    check_null(partial(keywords, Corpus.from_tokens(ours), theirs, min_freq=20))
    planted = Corpus.from_tokens(d + ["w900"] * 2 for d in ours)
    assert "w900" in column(keywords(planted, theirs, max_q=0.01), "word")


@pytest.mark.parametrize("seed", range(2))
def test_the_same_for_bias(seed, monkeypatch):
    monkeypatch.setenv("ASSOC_COMPILE", "1")
    rng = np.random.default_rng(seed)
    documents = bursty(rng, 600)
    for document in documents:
        document[::10] = rng.choice(
            ["she", "he"], len(document[::10]), p=rng.permutation([0.9, 0.1])
        )
    options = {"a": "she", "b": "he", "window": 4, "min_freq": 20}
    check_null(partial(bias, Corpus.from_tokens(documents), **options))
    planted = Corpus.from_tokens(d + ["she", "w900"] * 3 for d in documents)
    assert "w900" in column(bias(planted, **options, max_q=0.01), "word")
