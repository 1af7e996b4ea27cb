"""Counts made by DuckDB and by GloVe's programs, on 65 million tokens."""

import csv
import shutil
import subprocess
import sys

import pytest

from assoc_bias import bias
from assoc_collocations import collocations
from assocmeasures import Corpus
from plain import ROOT, by


@pytest.fixture(scope="module")
def wikipedia(reference, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wikipedia")
    subprocess.run(
        [sys.executable, ROOT / "tests/benchmarks/prepare-wikipedia", folder], check=True
    )
    yield Corpus(folder / "tokens.txt", tokenizer="whitespace")
    shutil.rmtree(folder)


def gold(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def test_the_top_bigrams(wikipedia, reference):
    expected = gold(reference / "gold/wikipedia-bigrams.tsv")
    for ours, theirs in zip(collocations(wikipedia, top=1000).to_pylist(), expected, strict=True):
        assert ours.pop("llr") == pytest.approx(float(theirs.pop("llr")), rel=1e-9)
        assert {name: str(value) for name, value in ours.items()} == theirs


def test_the_bias_of_every_word(wikipedia, reference):
    expected = gold(reference / "gold/wikipedia-bias.tsv")
    rows = by(bias(wikipedia, preset="gender", prior="paper", documents="none", min_freq=0), "word")
    assert len(rows) == len(expected)
    for theirs in expected:
        ours = rows[theirs.pop("word")]
        numbers = {name: float(value) if value else None for name, value in theirs.items()}
        assert {name: ours[name] for name in numbers} == pytest.approx(numbers, abs=1e-8)
