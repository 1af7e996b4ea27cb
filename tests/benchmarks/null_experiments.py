"""How often the tests reject where nothing differs, and how often they find a planted difference.

Nothing differs between documents that are dealt out at random, or, in a bias, where the words of A
and B are swapped in a random half of them. A difference is planted in 20 common words, by deleting
three in four of their occurrences on one side, or for a trend, ever more of them up to that share.
Exits 1 if a test rejects over 7% of the words.
"""

import argparse
import random
import re
import sys
import warnings
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assoc_bias import bias
from assoc_keywords import keywords
from assoc_trends import trends
from assocmeasures import AssocWarning, Corpus

A = ("female", "woman", "girl", "sister", "she", "her", "hers", "daughter")
B = ("male", "man", "boy", "brother", "he", "him", "his", "son")
SWAP = dict(zip(A + B, B + A, strict=True))
PLANTED, LEAST_PLANTED = 20, 50


def corpus(documents, as_one=False):
    return Corpus.from_texts(
        ["\n".join(documents)] if as_one else documents, tokenizer="whitespace"
    )


def rewritten(documents, rewrite):
    """`rewrite` takes a sentence's words."""
    return [
        "\n".join(" ".join(rewrite(line.split())) for line in text.split("\n"))
        for text in documents
    ]


def thinned(rng, planted, words):
    return [word for word in words if word not in planted or rng.random() < 0.25]


def two_samples(documents, sizes, rng, as_one=False, as_list=False, **fixed):
    """A job that takes the planted words and options."""
    drawn = rng.sample(documents, sum(sizes))
    target, others = corpus(drawn[: sizes[0]], as_one), drawn[sizes[0] :]

    def job(planted, **options):
        texts = rewritten(others, partial(thinned, rng, planted)) if planted else others
        if as_list:
            return keywords(target, Counter(w for text in texts for w in text.split()), **options)
        return keywords(target, corpus(texts, as_one), **fixed, **options)

    return job


def swapped_groups(documents, rng, as_one=False):
    drawn, half = rng.sample(documents, len(documents)), len(documents) // 2
    mixed = rewritten(drawn[:half], lambda words: map(SWAP.get, words, words)) + drawn[half:]
    rng.shuffle(mixed)

    def job(planted, **options):
        texts = rewritten(mixed, partial(thinned_near_b, rng, planted)) if planted else mixed
        return bias(corpus(texts, as_one), preset="gender", **options)

    return job


def thinned_near_b(rng, planted, words):
    return words if set(words).isdisjoint(B) else thinned(rng, planted, words)


def with_column(texts, name, values, **reading):
    table = pa.table({"text": texts, name: values})
    return Corpus.from_table(table, text_column="text", tokenizer="whitespace", **reading)


def two_groups(documents, size, rng):
    """Both groups keep the biases of the language, so only their difference is null."""
    drawn = rng.sample(documents, 2 * size)

    def job(planted, **options):
        second = drawn[size:]
        if planted:
            second = rewritten(second, partial(thinned_near_b, rng, planted))
        text = with_column(drawn[:size] + second, "half", ["first"] * size + ["second"] * size)
        result = bias(text, preset="gender", by="half", against="first", **options)
        result = result.filter(pc.field("p_difference").is_valid())
        names = {"p": "p_difference", "q": "q_difference"}
        return pa.table({n: result[names.get(n, n)] for n in ("word", "f_a", "f_b", "p", "q")})

    return job


def shuffled_times(documents, count, rng):
    drawn = rng.sample(documents, count)

    def job(planted, documents=None, **options):
        def falling(year, words):
            return [w for w in words if w not in planted or rng.random() > 0.75 * year / count]

        texts = [rewritten([text], partial(falling, year))[0] for year, text in enumerate(drawn)]
        reading = {"documents": documents} if documents else {}
        return trends(with_column(texts, "year", range(count), **reading), time="year", **options)

    return job


def two_lists_trial(documents, size, rng, pairs=25):
    """As `trial`, for random pairs of lists of five words. Each pair is a run of its own."""
    drawn = rng.sample(documents, size)
    mixed = rewritten(drawn[::2], lambda words: map(SWAP.get, words, words)) + drawn[1::2]
    text = corpus(mixed)
    common = sorted(bias(text, preset="gender", min_freq=10)["word"].to_pylist())

    def p(text, words, unit=None):
        lists = {"c": words[:5], "versus": words[5:]}
        return bias(text, preset="gender", documents=unit, **lists)["p"][0].as_py()

    # The first lists share no word, so that all differences can be planted in one text.
    words = rng.sample(common, 10 * pairs)
    lists = [words[start : start + 10] for start in range(0, len(words), 10)]
    planted = {word for own in lists for word in own[:5]}
    changed = corpus(rewritten(mixed, partial(thinned_near_b, rng, planted)))
    textbook, honest, power = (
        np.mean([p(source, own, unit) < 0.05 for own in lists])
        for source, unit in ((text, "none"), (text, None), (changed, None))
    )
    return pairs, textbook, honest, np.nan, power


def trial(make, rng):
    """The words; the shares with p < 0.05; the discoveries; and the planted words found."""
    job = make(rng)
    honest, textbook = (job((), min_freq=20, documents=unit) for unit in (None, "none"))
    p, q = (honest[name].to_numpy() for name in ("p", "q"))
    counts = {"f", "f_a", "f_b", "f_target", "f_reference"}.intersection(honest.column_names)
    f = sum(honest[name].to_numpy() for name in counts)
    words = honest["word"].to_pylist()
    common = sorted(word for word, own in zip(words, f, strict=True) if own >= LEAST_PLANTED)
    planted = set(rng.sample(common, min(PLANTED, len(common) // 5)))
    found = [row for row in job(planted, min_freq=5).to_pylist() if row["word"] in planted]
    return (
        np.count_nonzero(~np.isnan(p)),
        np.mean(textbook["p"].to_numpy() < 0.05),
        np.mean(p[~np.isnan(p)] < 0.05),
        (q < 0.05).any(),
        np.mean([row["p"] is not None and row["p"] < 0.05 for row in found]),
    )


def sentences_of(path):
    sentences = re.split(r"[.!?\n]+", path.read_text(encoding="utf-8").lower())
    return "\n".join(" ".join(re.findall(r"[\w']+", sentence)) for sentence in sentences)


def experiments(articles, books):
    """A name, whether it is large, and what makes a trial from a source of random numbers."""

    def of(make, *arguments, **options):
        return partial(trial, partial(make, *arguments, **options))

    halves, long = (len(articles) // 2,) * 2, [text for text in articles if len(text) > 10_000]
    yield "keywords, two single files", True, of(two_samples, articles, halves, as_one=True)
    yield "keywords, the same as documents", True, of(two_samples, articles, halves)
    yield "keywords, 5 documents against 5", False, of(two_samples, long, (5, 5))
    yield "keywords, 5 against 100", False, of(two_samples, long, (5, 100))
    against_list = of(two_samples, articles, (100, 1000), as_one=True, as_list=True)
    yield "keywords, a file against a list", False, against_list
    yield "bias, a single file", True, of(swapped_groups, articles, as_one=True)
    yield f"bias, {len(books)} books", False, of(swapped_groups, books)
    near = partial(of, two_samples, long, (100, 100), near="he,she")
    yield "keywords --near, 100 documents against 100", False, near()
    yield "keywords --near, the same as two files", False, near(as_one=True)
    yield "bias --against, 100 documents a group", False, of(two_groups, long, 100)
    yield "bias --versus, 60 documents", False, partial(two_lists_trial, long, 60)
    yield "trends, 65 documents", False, of(shuffled_times, long, 65)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokens", help="English tokens, with a blank line after each document")
    parser.add_argument("books", help="a folder of long English texts")
    parser.add_argument("--rounds", type=int, default=20, help="of each small experiment")
    parser.add_argument(
        "--only", default="", help="a regular expression for the experiments' names"
    )
    arguments = parser.parse_args()
    articles = Path(arguments.tokens).read_text(encoding="utf-8").strip().split("\n\n")
    books = [sentences_of(path) for path in sorted(Path(arguments.books).glob("*.txt"))]
    warnings.simplefilter("ignore", AssocWarning)  # A word of A or B may be absent.
    print("| experiment | words | textbook p < 0.05 | p < 0.05 | runs with a discovery | power |")
    print("|---|---|---|---|---|---|")
    missed = False
    for name, is_large, make in experiments(articles, books):
        if not re.search(arguments.only, name):
            continue
        rng, rounds = random.Random(0), 1 if is_large else arguments.rounds
        trials = [make(rng) for _ in range(rounds)]
        words, textbook, honest, discoveries, power = np.mean(trials, axis=0)
        missed |= honest > 0.07
        runs = "" if np.isnan(discoveries) else f"{discoveries * rounds:.0f} of {rounds}"
        print(
            f"| {name} | {words:,.0f} | {textbook:.1%} | {honest:.1%} | {runs} | {power:.0%} |",
            flush=True,
        )
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
