"""`embedding-bias --versus`, against WEFE and against all permutations."""

from itertools import combinations

import numpy as np
import pytest

from assoc_embeddings import embedding_bias
from assocmeasures import UsageError
from assocmeasures.report.findings.finding import findings_of
from plain import ROOT

EXAMPLE = ROOT / "docs/examples/vectors.txt"
GROUPS = {"a": "she,her,woman,sister", "b": "he,his,man,brother"}


def test_the_effect_size_is_that_of_wefe():
    [row] = embedding_bias(EXAMPLE, **GROUPS, c="ledger,ledgers", versus="engine,tea").to_pylist()
    assert row["bias_we"] == pytest.approx(1.7583112573613908)  # WEFE 1.0.1


@pytest.mark.parametrize("size", [1, 3, 6])
def test_p_is_the_share_of_dealings_with_at_least_so_high_a_difference(size, write):
    vectors = np.random.default_rng(size).normal(size=(12, 5))
    path = write("v.txt", "".join(f"w{i} {' '.join(map(str, v))}\n" for i, v in enumerate(vectors)))
    words = [f"w{i}" for i in range(12)]
    lists = {"a": words[8:10], "b": words[10:], "c": words[:size], "versus": words[size:8]}
    [row] = embedding_bias(path, **lists).to_pylist()
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    leanings = (units[:8] @ units[8:10].T).mean(1) - (units[:8] @ units[10:].T).mean(1)
    sums = [leanings[list(dealt)].sum() for dealt in combinations(range(8), size)]
    assert row["p"] == pytest.approx(np.mean(np.array(sums) >= sums[0]))
    assert (row["ci_low"] is None) == (size == 1)


@pytest.mark.parametrize(
    ("lists", "message"),
    [({"versus": "tea"}, "name the first with -c"), ({"c": "tea", "versus": "tea"}, "both have")],
)
def test_lists_that_cannot_be_contrasted(lists, message):
    with pytest.raises(UsageError, match=message):
        embedding_bias(EXAMPLE, **GROUPS, **lists)


def test_the_findings_are_of_two_lists():
    words = [line.split()[0] for line in EXAMPLE.read_text(encoding="utf-8").splitlines()[-4:]]
    findings = findings_of(embedding_bias(EXAMPLE, **GROUPS, c=words[:2], versus=words[2:]))
    assert "than the second is (bias_we = " in findings.summary()[-1]
    methods = " ".join(findings.methods())
    assert "one-sided" in methods
    assert "cover only the choice of targets" in methods
