"""What `frequencies`, `keywords --node` and the nodes of `collocations` count, by plain loops."""

import random
from collections import Counter
from fnmatch import fnmatchcase

import pytest

from assoc_collocations import collocations
from assoc_keywords import keywords
from assocmeasures import (
    AssocWarning,
    Corpus,
    InputError,
    UsageError,
    concordance,
    frequencies,
    plot,
    rank,
    save,
)
from random_text import vary_sizes

WORDS = ["sea", "wall", "the", "old", "seas", "see", "men"]
FILES = ["1951.txt", "1955.txt", "1962.txt", "1968.txt", "1969.txt", "1983.txt"]


@pytest.fixture
def texts(write):
    """For each file, its sentences. Each is a list of runs of words, with commas between them."""
    rng = random.Random(3)

    def sentence():
        runs = range(rng.randint(1, 3))
        return [rng.choices(WORDS, [5, 4, 4, 3, 1, 1, 1], k=rng.randint(1, 7)) for _ in runs]

    made = {name: [sentence() for _ in range(rng.randint(3, 15))] for name in FILES[:-1]}
    made[FILES[-1]] = [[["men", "see"]]]
    for name, sentences in made.items():
        write(f"c/{name}", "".join(", ".join(map(" ".join, s)) + "!\n" for s in sentences))
    return made


def runs_of(sentences):
    return [run for sentence in sentences for run in sentence]


def ngrams(sentences, n):
    runs = runs_of(sentences)
    return Counter(" ".join(run[i : i + n]) for run in runs for i in range(len(run) - n + 1))


def old_things(sentences, nested=False):
    """The matches of OLD_THINGS."""
    found = Counter()
    for run in runs_of(sentences):
        for i in range(len(run)):
            j = next((j for j in range(i, len(run)) if run[j] != "old"), i)
            if j > i and run[j] in ("sea", "wall") and (nested or run[:i][-1:] != ["old"]):
                found[" ".join(run[i : j + 1])] += 1
    return found


def entries(sentences):
    """The rows of ENTRIES."""
    words, pairs = ngrams(sentences, 1), ngrams(sentences, 2)
    found = {word: f for word, f in words.items() if fnmatchcase(word, "se?")}
    pools = {
        "water": words["sea"] + words["seas"],
        "men+old wall": words["men"] + pairs["old wall"],
    }
    return +Counter(found | pools | {"sea wall": pairs["sea wall"], "the the": pairs["the the"]})


OLD_THINGS = '"old"+ "sea|wall"'
ENTRIES = "sea wall,the the,se?,sea,water = sea+seas,men+old wall"
WAYS = [
    ({}, lambda s: ngrams(s, 1)),
    ({"ngram": 3}, lambda s: ngrams(s, 3)),
    ({"pattern": OLD_THINGS}, old_things),
    ({"pattern": OLD_THINGS, "nested": "keep"}, lambda s: old_things(s, nested=True)),
    ({"node": ENTRIES}, entries),
]


def expected_rows(documents, count, n):
    counts = list(map(count, documents))
    sizes = [ngrams(own, n).total() for own in documents]
    tokens = sum(ngrams(own, 1).total() for own in documents)
    rows = {}
    for word, f in sum(counts, Counter()).items():
        shares = zip(counts, sizes, strict=True)
        dp = sum(abs(own[word] / f - size / sum(sizes)) for own, size in shares) / 2
        docs = sum(word in own for own in counts)
        rows[word] = pytest.approx((f, f / tokens * 1e6, docs, dp), abs=1e-9)
    return rows


def rows_in(rows):
    return {r["word"]: (r["f"], r["per_million"], r["docs"], r["dp"]) for r in rows if r["f"]}


@pytest.mark.parametrize("seed", [3, 5])
@pytest.mark.parametrize(("options", "count"), WAYS)
def test_each_way_of_counting_agrees_with_a_plain_loop(options, count, seed, texts, monkeypatch):
    vary_sizes(seed, random.Random(seed), monkeypatch)
    result = frequencies("c", dispersion=True, jobs=2, **options)
    assert rows_in(result.to_pylist()) == expected_rows(
        texts.values(), count, options.get("ngram", 1)
    )
    assert result["f"].to_pylist() == sorted(result["f"].to_pylist(), reverse=True)
    wide = frequencies("c", min_docs=4, **options)
    assert "dp" not in wide.column_names
    assert wide["word"].to_pylist() == [r["word"] for r in result.to_pylist() if r["docs"] >= 4]


@pytest.mark.filterwarnings("ignore:1980. Left out")
@pytest.mark.parametrize(("options", "count"), WAYS)
def test_each_group_is_counted_on_its_own(options, count, texts):
    rows = frequencies("c", by="file:decade", dispersion=True, **options).to_pylist()
    for decade in ("1950", "1960", "1980"):
        own = [sentences for name, sentences in texts.items() if name[:3] == decade[:3]]
        expected = expected_rows(own, count, options.get("ngram", 1))
        assert rows_in(row for row in rows if row["group"] == decade) == expected


def test_a_group_without_the_word_has_a_zero_whatever_the_top(texts):
    with pytest.warns(AssocWarning, match="has kraken: check"):
        rows = frequencies("c", by="file:decade", node="sea wall,kraken,se*", top=1).to_pylist()
    last = [(row["word"], row["f"]) for row in rows if row["group"] == "1980"]
    assert last == [("see", 1), ("kraken", 0), ("sea wall", 0)]
    assert len(rows) == 9


def test_a_node_picks_the_bundles_that_have_it(texts):
    found = frequencies("c", ngram=3, node="sea wall,men")["word"].to_pylist()
    every = frequencies("c", ngram=3)["word"].to_pylist()
    assert found == [w for w in every if " sea wall " in f" {w} " or "men" in w.split()]


@pytest.mark.parametrize(
    "search",
    [
        *({"node": entry} for entry in ENTRIES.split(",")),
        {"pattern": OLD_THINGS},
        {"pattern": OLD_THINGS, "nested": "keep"},
        {"pattern": '"the" []* "wall"', "match": "longest"},
    ],
)
def test_there_are_as_many_lines_as_were_counted(search, texts):
    assert len(concordance("c", **search)) == sum(frequencies("c", **search)["f"].to_pylist()) > 0


def test_documents_are_those_that_the_corpus_is_told_to_have(write):
    write("t.csv", "who,text\nann,sea wall\nbob,men\nann,sea sea\nbob,sea\n")
    for node in (None, "sea"):
        for column, docs in ((None, 3), ("who", 2)):
            corpus = Corpus("t.csv", text_column="text", document_column=column)
            assert frequencies(corpus, node=node, min_docs=1)["docs"][0].as_py() == docs
    with pytest.raises(UsageError, match="real documents"):
        frequencies(Corpus("t.csv", text_column="text", documents="none"), dispersion=True)
    with pytest.warns(AssocWarning, match="is one document"):
        frequencies(write("one.txt", "The sea."), dispersion=True)


@pytest.mark.parametrize("ending", ["tsv", "parquet"])
@pytest.mark.parametrize("units", [{}, {"ngram": 2}, {"pattern": OLD_THINGS}])
def test_a_cut_result_is_a_list_of_its_true_size(units, ending, texts, write):
    write("t.txt", "The old sea wall fell.")
    save(frequencies("c", top=2, dispersion=True, **units), f"list.{ending}")
    sizes = (
        keywords("t.txt", own, min_freq=1, **units)["n_reference"][0]
        for own in ("c", f"list.{ending}")
    )
    assert next(sizes) == next(sizes)


def test_the_lists_of_groups_are_added_up_only_if_whole(texts, write):
    write("t.txt", "The old sea wall fell.")
    save(frequencies("c", by="file:decade"), "whole.tsv")
    save(frequencies("c", by="file:decade", top=2), "cut.tsv")
    counts = ["word", "f_reference", "n_reference"]
    assert (
        keywords("t.txt", "whole.tsv").select(counts).to_pylist()
        == keywords("t.txt", "c").select(counts).to_pylist()
    )
    with pytest.raises(InputError, match="cannot be added up"):
        keywords("t.txt", "cut.tsv")


def test_the_figure_is_a_line_through_time_or_a_bar_for_each_group(texts, write):
    result = frequencies("c", by="file:decade", node="sea wall")
    [line] = plot(result).axes[0].lines
    assert list(line.get_xdata()) == [1950, 1960, 1980]
    assert list(line.get_ydata()) == result["per_million"].to_pylist()
    write("t.csv", "who,text\nann,sea wall\nbob,men\n")
    result = frequencies(Corpus("t.csv", text_column="text"), by="who", node="sea")
    assert [bar.get_width() for bar in plot(result).axes[0].patches] == [500_000, 0]


def window_pairs(texts, left, right, spans):
    """The pairs of all words, and those around the spans that a function finds in a run."""
    f2, f = Counter(), Counter()
    for sentence in (sentence for own in texts.values() for sentence in own):
        words, start = runs_of([sentence]), 0
        words = [word for run in words for word in run]
        for i in range(len(words)):
            f2.update(words[max(i - left, 0) : i] + words[i + 1 : i + 1 + right])
        for run in sentence:
            found = spans(run)
            for i in {start + first for first, _ in found}:
                f.update(words[max(i - left, 0) : i])
            for j in {start + stop for _, stop in found}:
                f.update(words[j : j + right])
            start += len(run)
    return {word: (own, f.total(), f2[word], f2.total()) for word, own in f.items()}


def spans_of(phrase):
    words = phrase.split()
    return lambda run: [
        (i, i + len(words)) for i in range(len(run)) if run[i:][: len(words)] == words
    ]


def tables_of(result, node):
    rows = (row for row in result.to_pylist() if row["w1"] == node)
    return {row["w2"]: (row["f"], row["f1"], row["f2"], row["N"]) for row in rows}


@pytest.mark.parametrize(("left", "right"), [(2, 2), (3, 0), (1, 4)])
def test_the_window_of_a_phrase_is_counted_from_its_ends(left, right, texts):
    nodes = ["sea wall", "sea sea", "sea", "the old sea"]
    result = collocations("c", node=nodes, left=left, right=right, min_freq=1)
    for node in nodes:
        assert tables_of(result, node) == window_pairs(texts, left, right, spans_of(node))
    assert rank(result)["llr"].to_pylist() == result["llr"].to_pylist()


@pytest.mark.parametrize("options", [{"window": 3, "fixedness": True}, {}, {"marginals": "corpus"}])
def test_a_word_has_the_same_rows_beside_a_phrase(options, texts):
    both = collocations("c", node="sea,old wall", min_freq=1, **options).to_pylist()
    alone = collocations("c", node="sea", min_freq=1, **options).to_pylist()
    assert [row for row in both if row["w1"] == "sea"] == [r for r in alone if r["w1"] == "sea"]


def test_without_a_window_a_phrase_is_paired_with_the_next_word(texts):
    sentences = [sentence for own in texts.values() for sentence in own]
    triples = ngrams(sentences, 3)
    expected = {w.split()[2]: f for w, f in triples.items() if w.startswith("sea wall ")}
    found = tables_of(collocations("c", node="sea wall", node_side="first", min_freq=1), "sea wall")
    assert {word: table[0] for word, table in found.items()} == expected


@pytest.mark.parametrize("nested", [None, "keep"])
def test_with_a_window_a_pattern_is_the_node(nested, texts):
    def spans(run):
        found = [
            (i, j + 1)
            for j, word in enumerate(run)
            for i in range(j)
            if word in ("sea", "wall") and set(run[i:j]) == {"old"}
        ]
        return [(i, j) for i, j in found if nested or (i - 1, j) not in found]

    result = collocations("c", pattern=OLD_THINGS, window=2, nested=nested, min_freq=1)
    assert tables_of(result, OLD_THINGS) == window_pairs(texts, 2, 2, spans)
    with pytest.raises(InputError, match="only punctuation"):
        collocations("c", pattern='","', window=2)


def test_pairs_keep_nested_matches_and_key_phrases_do_not(write):
    write("t.txt", "The old grey ferry.")
    write("r.txt", "A grey ferry.")
    options = {"pattern": '"old|grey"+ "ferry|boat"', "min_freq": 1}
    assert sorted(collocations("t.txt", **options)["w1"].to_pylist()) == ["grey", "old"]
    assert collocations("t.txt", nested="drop", **options)["w1"].to_pylist() == ["old"]
    for nested, f in ((None, 0), ("keep", 1)):
        rows = keywords("t.txt", "r.txt", nested=nested, node="grey", **options).to_pylist()
        assert {r["word"]: r["f_target"] for r in rows} == {"old grey ferry": 1, "grey ferry": f}


@pytest.mark.parametrize("side", ["high", "low", "both"])
@pytest.mark.parametrize("nodes", [["sea", "men"], ["sea wall", "old"]])
def test_top_holds_for_each_node(nodes, side, texts):
    options = {"window": 2, "min_freq": 1, "side": side}
    each = [r for node in nodes for r in collocations("c", node=node, top=2, **options).to_pylist()]
    whole = collocations("c", node=nodes, **options).to_pylist()
    assert collocations("c", node=nodes, top=2, **options).to_pylist() == [
        r for r in whole if r in each
    ]


@pytest.mark.parametrize(
    ("node", "ngram", "words"),
    [("men,se?", 1, ["men", "sea", "see"]), ("sea wall,the old", 2, ["sea wall", "the old"])],
)
def test_named_keywords_have_their_scores_in_the_full_list(node, ngram, words, texts):
    options = {"by": "file:decade", "documents": "none"}
    full = keywords("c", ngram=ngram, **options).to_pylist()
    named = keywords("c", node=node, **options).to_pylist()
    assert named == [row for row in full if row["word"] in words]
    assert len(keywords("c", node=node, top=1, **options)) == 2 * 3


def test_a_named_keyword_without_a_row_is_accounted_for(texts, write):
    write("t.txt", "The old sea wall fell.")
    with pytest.warns(AssocWarning) as caught:
        assert keywords("t.txt", "c", node="sea,fell,kraken")["word"].to_pylist() == ["sea"]
    said = " ".join(str(warning.message) for warning in caught)
    assert "Neither side has kraken:" in said
    assert "no row for fell," in said
    with pytest.raises(UsageError, match="--ngram 2"):
        keywords("t.txt", "c", node="sea,sea wall")
