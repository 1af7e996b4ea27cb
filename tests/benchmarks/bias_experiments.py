"""Runs the three experiments of Valentini et al. (2023), and prints r / weighted r in Markdown."""

import argparse
import csv
import tempfile
from pathlib import Path

from assoc_bias import bias
from assoc_embeddings import embedding_bias, train_vectors
from assocmeasures import Corpus, evaluate

EXPERIMENTS = {"occupations": "percent_women", "names": "percent_women", "glasgow": "femaleness"}


def words_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return [row["word"] for row in csv.DictReader(file, delimiter="\t")]


def cell(result, score, gold):
    scores = result.select(["word", score, "se"])
    column = EXPERIMENTS[gold.stem]
    [row] = evaluate(scores, score=score, se="se", gold=gold, gold_column=column).to_pylist()
    return f"{row['r']:.3f} / {row['weighted_r']:.3f} ({row['n']:,})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tokens", type=Path, help="ready-made English tokens, a sentence a line")
    parser.add_argument("validation", type=Path, help="has occupations, names and glasgow.tsv")
    parser.add_argument("glove", type=Path, help="GloVe vectors of the same corpus")
    parser.add_argument("--skip-gram", type=Path, help="vectors to use, in place of training")
    parser.add_argument("--dimensions", type=int, default=50)
    parser.add_argument("--epochs", type=int, default=1)
    arguments = parser.parse_args()

    corpus = Corpus(arguments.tokens, tokenizer="whitespace")
    golds = [arguments.validation / f"{name}.tsv" for name in EXPERIMENTS]
    # A word's score does not depend on the other targets, so one run serves all three lists.
    lists = {"preset": "gender", "c": [word for gold in golds for word in words_of(gold)]}
    results = [(bias(corpus, **lists, prior="paper", documents="none"), "bias")]
    with tempfile.TemporaryDirectory() as folder:
        if not (skip_gram := arguments.skip_gram):
            size = {"dimensions": arguments.dimensions, "epochs": arguments.epochs}
            train_vectors(corpus, output=(skip_gram := Path(folder, "sgns.txt")), jobs=1, **size)
        for vectors in (arguments.glove, skip_gram):
            results.append((embedding_bias(vectors, **lists), "bias_we"))

    print("| r / weighted r (words) | PMI | GloVe | skip-gram |\n|---|---|---|---|")
    for gold in golds:
        print(f"| {gold.stem} | {' | '.join(cell(*result, gold) for result in results)} |")


if __name__ == "__main__":
    main()
