"""How often the tests reject where nothing differs, and how often they find a planted difference.

Nothing differs between documents that are dealt out at random, or, in a bias, where the words of A
and B are swapped in a random half of them. A difference is planted in 20 common words, by deleting
three in four of their occurrences on one side. Exits 1 if a test rejects over 7% of the words.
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

from assoc_bias import bias
from assoc_keywords import keywords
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


def two_samples(documents, sizes, rng, as_one=False, as_list=False):
    """A job that takes the planted words and options."""
    drawn = rng.sample(documents, sum(sizes))
    target, others = corpus(drawn[: sizes[0]], as_one), drawn[sizes[0] :]

    def job(planted, **options):
        texts = rewritten(others, partial(thinned, rng, planted)) if planted else others
        if as_list:
            return keywords(target, Counter(w for text in texts for w in text.split()), **options)
        return keywords(target, corpus(texts, as_one), **options)

    return job


def swapped_groups(documents, rng, as_one=False):
    drawn, half = rng.sample(documents, len(documents)), len(documents) // 2
    mixed = rewritten(drawn[:half], lambda words: map(SWAP.get, words, words)) + drawn[half:]
    rng.shuffle(mixed)

    def job(planted, **options):
        def thinned_near_b(words):
            return words if set(words).isdisjoint(B) else thinned(rng, planted, words)

        texts = rewritten(mixed, thinned_near_b) if planted else mixed
        return bias(corpus(texts, as_one), preset="gender", **options)

    return job


def trial(job, rng):
    """The words; the shares with p < 0.05; the discoveries; and the planted words found."""
    honest, textbook = (job((), min_freq=20, documents=unit) for unit in (None, "none"))
    p, q = (honest[name].to_numpy() for name in ("p", "q"))
    f = sum(honest.column(place).to_numpy() for place in (1, 3))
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
    """A name, whether it is large, and what makes a job from a source of random numbers."""
    halves, long = (len(articles) // 2,) * 2, [text for text in articles if len(text) > 10_000]
    yield "keywords, two single files", True, partial(two_samples, articles, halves, as_one=True)
    yield "keywords, the same as documents", True, partial(two_samples, articles, halves)
    yield "keywords, 5 documents against 5", False, partial(two_samples, long, (5, 5))
    yield "keywords, 5 against 100", False, partial(two_samples, long, (5, 100))
    against_list = partial(two_samples, articles, (100, 1000), as_one=True, as_list=True)
    yield "keywords, a file against a list", False, against_list
    yield "bias, a single file", True, partial(swapped_groups, articles, as_one=True)
    yield f"bias, {len(books)} books", False, partial(swapped_groups, books)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokens", help="English tokens, with a blank line after each document")
    parser.add_argument("books", help="a folder of long English texts")
    parser.add_argument("--rounds", type=int, default=20, help="of each small experiment")
    arguments = parser.parse_args()
    articles = Path(arguments.tokens).read_text(encoding="utf-8").strip().split("\n\n")
    books = [sentences_of(path) for path in sorted(Path(arguments.books).glob("*.txt"))]
    warnings.simplefilter("ignore", AssocWarning)  # A word of A or B may be absent.
    print("| experiment | words | textbook p < 0.05 | p < 0.05 | runs with a discovery | power |")
    print("|---|---|---|---|---|---|")
    missed = False
    for name, is_large, make in experiments(articles, books):
        rng, rounds = random.Random(0), 1 if is_large else arguments.rounds
        trials = [trial(make(rng), rng) for _ in range(rounds)]
        words, textbook, honest, discoveries, power = np.mean(trials, axis=0)
        missed |= honest > 0.07
        print(
            f"| {name} | {words:,.0f} | {textbook:.1%} | {honest:.1%} "
            f"| {discoveries * rounds:.0f} of {rounds} | {power:.0%} |",
            flush=True,
        )
    sys.exit(int(missed))


if __name__ == "__main__":
    main()
