"""The kernels against plain loops, for any block size and number of threads."""

import random
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest

import plain
from assoc_bias import bias
from assoc_collocations import collocations
from assoc_keywords import keywords
from assocmeasures.counting import counts, merge
from assocmeasures.counting.budget import Budget
from assocmeasures.text import vocabulary
from assocmeasures.text.vocabulary import Vocabulary
from random_text import as_corpus, random_sentences, vary_sizes

pytestmark = pytest.mark.usefixtures("either_kernels")


@pytest.mark.parametrize("kind", ["words", "wrapped", "whitespace", "texts", "tokens"])
@pytest.mark.parametrize("seed", range(12))
def test_every_counter_equals_plain_loops(kind, seed, write, monkeypatch):
    rng = random.Random(f"{kind}{seed}")
    vary_sizes(seed, rng, monkeypatch)
    sentences = random_sentences(rng)
    whole = [[word for run in sentence for word in run] for sentence in sentences]
    corpus, runs = as_corpus(kind, sentences, rng, write)
    options = {"min_freq": 0, "jobs": rng.choice([1, 2, 3, 8])}

    result = collocations(corpus, **options)
    assert plain.signatures_in(result) == plain.signatures(plain.pairs(runs))
    assert len(result) == len(plain.pairs(runs))

    result = keywords(corpus, write("reference.txt", "she"), **options)
    frequencies = Counter(word for sentence in whole for word in sentence)
    assert Counter({r["word"]: r["f_target"] for r in result.to_pylist()}) == frequencies
    assert result["n_target"][0].as_py() == frequencies.total()

    window, least = rng.choice([1, 3, 10, 1000]), rng.randint(1, 3)
    result = bias(corpus, a="she", b="he", window=window, vocab_min_freq=least, **options)
    a, b = (plain.near(whole, {word}, window, least) for word in ("she", "he"))
    targets = {word for word, f in frequencies.items() if f >= least} - {"she", "he"}
    ours = {r["word"]: (r["f_a"], r["n_a"], r["f_b"], r["n_b"]) for r in result.to_pylist()}
    assert ours == {word: (a[word], a.total(), b[word], b.total()) for word in targets}


def test_the_vocabulary_numbers_words_in_order_as_it_grows(monkeypatch):
    monkeypatch.setattr(vocabulary, "_BATCH", 16)
    rng = random.Random(3)
    known, expected = Vocabulary(), {}
    for _ in range(30):
        words = ["".join(rng.choices("a\0é", k=rng.randint(0, 20))) for _ in range(100)]
        ids = known.add_words(pa.array(["sliced off", *words])[1:])
        assert ids.tolist() == [expected.setdefault(word, len(expected)) for word in words]
    assert known.words().to_pylist() == list(expected)


def test_long_words_with_equal_hashes_stay_apart():
    words = [
        f"12345678{n:x}-the-same-end" for n in random.Random(4).sample(range(2**59, 2**60), 15000)
    ]
    known = Vocabulary()
    ids = known.add_words(pa.array(words))
    assert len(set(known.stable_hashes().tolist())) < len(words)
    assert ids.tolist() == list(range(len(words)))


@pytest.mark.parametrize("width", [1, 2, 4])
@pytest.mark.parametrize("room", [100, 10**9])
def test_the_merge_adds_up_keys_of_any_width(width, room, tmp_path, monkeypatch):
    monkeypatch.setattr(merge, "PARTITION_ROWS", 20)
    rng = np.random.default_rng(width)
    parts, expected = [], Counter()
    for _ in range(3):
        words = rng.permutation(list("abcde"))[:4]
        keys = np.unique(rng.integers(0, 4, (60, width), np.int32), axis=0)
        f = rng.integers(1, 2**40, len(keys))
        parts.append(counts.Counts(pa.array(words), tuple(keys.T.copy()), (f,)))
        expected.update({tuple(words[key]): n for key, n in zip(keys, f, strict=True)})
    merged = merge.merged(parts, Budget(room, 2, tmp_path)).whole()
    labels = zip(*(merged.vocabulary.take(key).to_pylist() for key in merged.keys), strict=True)
    assert sorted(zip(labels, merged.sums[0], strict=True)) == sorted(expected.items())
