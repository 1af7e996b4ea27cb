"""Any combination of options gives the same bytes on threads, under a memory cap and on a cluster.

So does an index of the corpus, on one of those routes.
To add an option, list its values in `JOBS`. To add a route, add a function to `ROUTES`.
"""

import inspect
import io
import random
import warnings
from functools import cache

import pytest

from assoc_bias import bias
from assoc_collocations import collocations, sketch
from assoc_keywords import keywords
from assoc_trends import trends
from assocmeasures import AssocWarning, Corpus, concordance, frequencies, index
from assocmeasures.corpus.corpus import unpack
from assocmeasures.corpus.index.options import OF_THE_QUESTION
from assocmeasures.corpus.reader import Needs
from assocmeasures.counting import cluster, merge
from assocmeasures.tables.results.writers import WRITERS
from assocmeasures.text import blocks
from random_trees import conllu, sentences

SEED = 1
EXTRA_DRAWS = 2
"""For each job, beyond those that make every value of every option come up."""


def values(name, *given):
    """The choices of one option, of which the first is to leave it out."""
    return [{}, *({name: value} for value in given)]


# A draw takes one choice from each list. A choice holds the options that must come together.
FILES = [{"corpus": "one.txt"}, {"corpus": "folder"}]
FILES += [{"corpus": "one.txt", "split_hyphens": True, "keep_elisions": True, "language": "zh"}]
TABLE = {"corpus": "rows.csv", "text_column": "text"}
TOKENS = {"corpus": "tokens.csv", "token_column": "token", "by": "party"}
GROUPS = [TABLE | {"by": "party"}, TOKENS, {"corpus": "folder", "by": "file:decade"}]
GROUPS += [TABLE | {"by": "party", "where": "speaker!=s1*"}]
DOCUMENTS = [
    *values("documents", "block", "line", "file", "stretch", "none"),
    TABLE | {"document_column": "speaker"},
    TABLE | {"document_column": "speaker", "by": "party"},
]
ROWS = [values("top", 7), values("min_freq", 1, 3), values("stopwords", "the,of")]
ROWS += [values("ignore", r"kith|w2\d w\d+")]
TESTS = [*values("max_q", 0.9), {"significance": True, "correction": "holm"}]
CUT_OFFS = ("max_q", "min_marginal", "stopwords")
NODE = {"node": "she,w1*"}
PHRASES = {"node": "kith kin,she,w1?"}
JOBS = {
    frequencies: [
        [*FILES, TABLE, *GROUPS, TABLE | {"document_column": "speaker"}],
        [*values("ngram", 2), PHRASES, {"pattern": '"the|of"+ []'}, NODE | {"ngram": 2}],
        [*values("min_docs", 1), {"dispersion": True}],
        *ROWS,
        values("keep_case", True),
    ],
    collocations: [
        [*FILES, TABLE, *GROUPS],
        [
            *values("window", 3),
            *values("ngram", 3)[1:],
            {"left": 1, "right": 2, "fixedness": True},
            {"marginals": "corpus"},
            {"pattern": '"the|of|w1" []? []'},
            NODE,
            NODE | {"window": 2},
            NODE | {"left": 2, "fixedness": True},
            NODE | {"marginals": "corpus"},
            NODE | {"pattern": "[] [] []"},
            PHRASES | {"window": 2, "fixedness": True},
            {"pattern": '"she|he"+ "w1.*"', "left": 2},
            NODE | {"node_side": "second", "dispersion": True},
            {"node": "they = she+he,w1", "window": 2, "marginals": "corpus"},
            {"pattern": '"the|of" @"w.*"', "collexemes": True},
            {"within": "sentence"},
            {"within": "document", "node": "they = she+he,w1"},
            {"window": 2, "min_docs": 1, "dispersion": True},
            {"ngram": 3, "dispersion": True},
        ],
        *ROWS,
        TESTS,
        values("side", "both"),
        values("measure", "lrc,llr", "log_dice,fisher"),
        values("min_marginal", 9),
    ],
    keywords: [
        [*(choice | {"reference": "two.txt"} for choice in FILES), *GROUPS],
        DOCUMENTS,
        [
            *values("ngram", 2, "1-3"),
            NODE,
            {"node": "small = the+of, and"},
            {"pattern": '"the|of" []'},
            {"pattern": '[] "of"', "size": "matches"},
            {"near": "she,kith kin", "left": 2, "right": 1},
        ],
        values("sort", "interval"),
        *ROWS,
        TESTS,
        values("side", "both"),
    ],
    sketch: [
        [{"corpus": "trees.conllu", "word": "heart"}],
        values("versus", "sea"),
        values("upos", "VERB"),
        values("top", 2),
        values("stopwords", "of"),
        TESTS,
        [{"measure": "log_dice,llr"}],
    ],
    concordance: [
        [*FILES, TABLE | {"show": "party"}],
        [NODE, {"node": "kith k?n"}, NODE | {"near": "the,kith kin"}, {"pattern": '"the|of"+ []'}],
        values("sort", "R1,L1", "node"),
        values("sample", 9),
        values("top", 7),
        values("context", "sentence"),
    ],
    trends: [
        [{"corpus": "folder", "time": "file:year", "documents": "line"}, TABLE | {"time": "year"}],
        [*values("ngram", 2), PHRASES],
        values("min_docs", 2),
        *ROWS,
    ],
    bias: [
        [{"a": "she,w2", "b": "he"}, {"contexts": "she+w2,he,w3"}],
        [*FILES, *GROUPS, TABLE | {"by": "party", "against": "a"}],
        DOCUMENTS,
        [*values("c", "the of,w1*,absent"), {"c": "the,w1*", "versus": "of,w0"}],
        values("window", 2),
        values("vocab_min_freq", 3),
        values("sensitivity", True),
        *ROWS,
        TESTS,
    ],
}
ROUTES = {
    "threads": lambda client: {"jobs": 3},
    "a memory cap": lambda client: {"jobs": 2, "memory": "8K"},
    "a cluster": lambda client: {"client": client},
}


def draws(lists, rng):
    """Each list is dealt out in a shuffled order, again and again, so that no choice is missed."""
    count = max(map(len, lists)) + EXTRA_DRAWS
    decks = [[c for _ in range(count) for c in rng.sample(own, len(own))] for own in lists]
    for number in range(count):
        options = {name: value for deck in decks for name, value in deck[number].items()}
        if "text_column" in options and "by" in options:  # A later choice took another corpus.
            options["by"] = "party"
        if "text_column" in options:
            options.pop("token_column", None)
        if "token_column" in options:  # Ready tokens take no options of text.
            for name in ("ignore", "split_hyphens", "keep_elisions", "language", "keep_case"):
                options.pop(name, None)
        yield options


CASES = [
    pytest.param(job, options, id=f"{job.__name__}-{number}")
    for job, lists in JOBS.items()
    for number, options in enumerate(draws(lists, random.Random(f"{SEED} {job.__name__}")))
]


def lines(rng, count):
    """Common words and a tail of rare ones, so that each shard has words that the others lack."""
    words = ["she", "he", "the", "of", "The", *(f"w{i}" for i in range(150))]
    weights = [1 / rank for rank in range(3, len(words) + 3)]
    for _ in range(count):
        end = rng.choice(["", ".", ", kith kin", " kith kin"])
        yield " ".join(rng.choices(words, weights, k=rng.randint(1, 10))) + end


@cache
def corpora():
    rng = random.Random(SEED)

    def text(count):
        return "".join(line + rng.choice(["\n"] * 5 + ["\n\n"]) for line in lines(rng, count))

    rows = (
        f'{"ab"[i % 2]},s{i % 13},{1900 + i % 7},"{line}"\n'
        for i, line in enumerate(lines(rng, 70))
    )
    files = {f"folder/{year}.txt": text(12) for year in range(1950, 1970, 3)}
    table = "party,speaker,year,text\n" + "".join(rows)
    return files | {
        "one.txt": text(70),
        "two.txt": "w7 w8 w7\n" * 9 + text(50),
        "rows.csv": table,
        "trees.conllu": conllu(sentences(random.Random(SEED), 60)),
        "tokens.csv": "party,token\n"
        + "".join(f"{'ab'[i // 50 % 2]},{w.strip(',.')}\n" for i, w in enumerate(text(90).split())),
    }


@pytest.fixture(autouse=True)
def small_shards(write, monkeypatch):
    for name, text in corpora().items():
        write(name, text)
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 400)
    monkeypatch.setattr(cluster, "SHARD_BYTES", 1000)
    monkeypatch.setattr(merge, "PARTITION_ROWS", 300)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    budget = cluster.Budget(1 << 30, 2, tmp_path_factory.mktemp("dask"))
    with cluster.connected("local", budget) as client:
        yield client


def from_an_index(path, reading):
    """The options of the question are left for when it is opened."""
    if path == "two.txt":  # Beside a table, it is read as the plain text that it is.
        reading = {name: value for name, value in reading.items() if not name.endswith("_column")}
    asked = {name: reading[name] for name in (*OF_THE_QUESTION, "where") if name in reading}
    saved = {name: value for name, value in reading.items() if name not in asked}
    if saved.get("documents") != "line":  # That one is also tried as the index's default.
        asked["documents"] = saved.pop("documents", "auto")
    index(Corpus(path, **saved), f"{path}.assoc", jobs=2, memory="8K")
    return Corpus(f"{path}.assoc", **asked)


def outcome(job, options, opened=lambda path, reading: Corpus(path, **reading)):
    """The result as a Parquet file, which also holds the record of how it was made."""
    options = dict(options)
    reading = {n: options.pop(n) for n in inspect.signature(Corpus).parameters if n in options}
    paths = [options.pop(name) for name in ("corpus", "reference") if name in options]
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", AssocWarning)
        result = job(*(opened(path, reading) for path in paths), **options)
    WRITERS["parquet"](result, file := io.BytesIO())
    return result.to_pylist(), file.getvalue()


@pytest.mark.parametrize(("job", "options"), CASES)
def test_every_route_gives_the_same_bytes(job, options, client):
    rows, expected = outcome(job, options | {"jobs": 1})
    if not rows:  # The cut-offs together are too strict, and an empty result would prove little.
        options = {name: value for name, value in options.items() if name not in CUT_OFFS}
        options["min_freq"] = 1
        rows, expected = outcome(job, options | {"jobs": 1})
    assert rows, options
    for name, route in ROUTES.items():
        if not route(client).keys() <= inspect.signature(job).parameters.keys():
            continue  # A concordance is made on this machine, and in memory.
        assert outcome(job, options | route(client))[1] == expected, f"On {name}: {options}"
    # Only the record differs, which names the index.
    route = ROUTES[random.Random(str(options)).choice(list(ROUTES))](client)
    route = route if route.keys() <= inspect.signature(job).parameters.keys() else {}
    assert repr(outcome(job, options | route, from_an_index)[0]) == repr(rows), options


@pytest.mark.parametrize("choice", [*FILES, TABLE])
def test_each_corpus_is_cut_into_several_shards(choice):
    corpus = Corpus(choice["corpus"], text_column=choice.get("text_column"), documents="block")
    reader = unpack(corpus).reader
    assert len(reader.shards(3, Needs())) == 3
    assert len(reader.shards(3, Needs(whole_documents=True))) > 1
