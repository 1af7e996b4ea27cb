"""The scores, tests and word lists of `embedding-bias`."""

import csv
import math
import re
from itertools import combinations, product
from statistics import fmean, pstdev

import numpy as np
import pytest
from scipy import stats

from assoc_embeddings import embedding_bias, resampling
from assocmeasures import AssocWarning, InputError, UsageError
from assocmeasures.tables.results.record import settings_of
from plain import ROOT, by, column

EXAMPLE = ROOT / "docs/examples/vectors.txt"
GROUPS = {"a": "she,her,woman,sister", "b": "he,his,man,brother"}
RANDOM = {f"w{i}": row for i, row in enumerate(np.random.default_rng(0).normal(size=(40, 6)))}
WORDS = list(RANDOM)
SCORES = ["bias_we", "se", "ci_low", "ci_high", "p"]


@pytest.fixture
def vectors(write):
    """Writes the random vectors, and any others."""

    def vectors(**more):
        lines = (f"{word} {' '.join(map(str, row))}\n" for word, row in (RANDOM | more).items())
        return write("v.txt", "".join(lines))

    return vectors


def cosines(target, words):
    return [
        np.dot(target, RANDOM[word]) / math.hypot(*target) / math.hypot(*RANDOM[word])
        for word in words
    ]


def effect(a, b):
    return (fmean(a) - fmean(b)) / pstdev([*a, *b])


def only_row(*arguments, **options):
    [row] = embedding_bias(*arguments, **options).to_pylist()
    return row


def test_the_gold_table(reference):
    with (reference / "gold/wikipedia-embedding-bias.tsv").open() as file:
        gold = list(csv.DictReader(file, delimiter="\t"))
    glove = reference / "vectors/glove-wikipedia-100d.txt"
    result = embedding_bias(glove, preset="gender", c=[row["word"] for row in gold])
    for name in ("bias_we", "p"):
        expected = {row["word"]: float(row[name]) for row in gold}
        found = dict(zip(column(result, "word"), column(result, name), strict=True))
        assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(("size_a", "size_b"), [(4, 4), (2, 7), (6, 3), (1, 5), (5, 1)])
def test_score_and_exact_p_against_plain_loops(size_a, size_b, vectors):
    a, b = WORDS[:size_a], WORDS[size_a : size_a + size_b]
    result = embedding_bias(vectors(), a=a, b=b, c=WORDS[30:], resamples=10)
    for row in result.to_pylist():
        near = cosines(RANDOM[row["word"]], a + b)
        dealt = [
            effect(first, [x for x in near if x not in first])
            for first in combinations(near, size_a)
        ]
        assert row["bias_we"] == pytest.approx(dealt[0])
        assert row["p"] == pytest.approx(fmean(abs(x) > abs(dealt[0]) - 1e-9 for x in dealt))
        assert (row["se"] is None) == (1 in (size_a, size_b)) == (row["note"] is not None)
    assert column(result, "q") == pytest.approx(stats.false_discovery_control(column(result, "p")))


def test_ties_count_whatever_the_rounding(write):
    tenths = [1, 2, 7, 6, 3, 5, 4, 8]  # Many ways to deal these have equal sums.
    lines = [f"w{i} {x / 10} {math.sqrt(1 - (x / 10) ** 2)}\n" for i, x in enumerate(tenths)]
    row = only_row(write("v.txt", "".join(lines) + "t 1 0"), a=WORDS[:4], b=WORDS[4:8], c="t")
    assert row["p"] == fmean(abs(sum(some) - 18) >= 2 for some in combinations(tenths, 4))


def test_many_ways_are_sampled(vectors):
    a, b = WORDS[:9], WORDS[9:20]
    near = np.array(cosines(RANDOM["w30"], a + b))
    sums = near[np.array(list(combinations(range(20), 9)))].sum(axis=1)
    differences = np.abs(sums / 9 - (near.sum() - sums) / 11)
    exact = np.mean(differences >= differences[0])
    p, again, other = (
        only_row(vectors(), a=a, b=b, c="w30", resamples=9999, seed=seed)["p"] for seed in (0, 0, 1)
    )
    assert p == again != other
    assert p == pytest.approx(exact, abs=0.02)
    assert 10_000 * p == pytest.approx(round(10_000 * p))


def test_a_sampled_p_is_never_zero(write):
    lines = [f"w{i} {1 if i < 15 else -1} {i / 100}\n" for i in range(30)]
    path = write("v.txt", "".join(lines) + "t 1 0")
    assert only_row(path, a=WORDS[:15], b=WORDS[15:30], c="t", resamples=99)["p"] == 0.01


def test_the_bootstrap_against_all_possible_resamples(vectors):
    a, b = WORDS[:3], WORDS[3:7]
    near_a, near_b = (cosines(RANDOM["w30"], words) for words in (a, b))
    every = [effect(x, y) for x in product(near_a, repeat=3) for y in product(near_b, repeat=4)]
    row = only_row(vectors(), a=a, b=b, c="w30", resamples=200_000, confidence=0.8)
    assert row["se"] == pytest.approx(pstdev(every), rel=0.01)
    for limit, share in ((row["ci_low"], 0.1), (row["ci_high"], 0.9)):
        low, high = np.quantile(every, [share - 0.01, share + 0.01])
        assert low - 1e-9 <= limit <= high + 1e-9


def test_resamples_without_spread_are_left_out(write):
    path = write("v.txt", "a1 1 0\na2 0 1\nb1 0 1\nb2 0 2\nt 1 0\n")
    row = only_row(path, a="a1,a2", b="b1,b2", c="t")
    assert [row["ci_low"], row["ci_high"]] == pytest.approx([effect([1, 0], [0, 0]), 2])


@pytest.mark.parametrize("size", [4, 12])
def test_a_row_depends_on_no_other_target_order_or_array_size(size, vectors, monkeypatch):
    a, b = WORDS[:size], WORDS[size : 2 * size]
    alone = only_row(vectors(), a=a, b=b, c="w30", resamples=200)
    many = embedding_bias(vectors(), a=a[::-1], b=b[::-1], c=WORDS[24:], resamples=200)
    assert by(many, "word")["w30"] | {"q": None} == alone | {"q": None}
    monkeypatch.setattr(resampling, "CELLS", 500)
    parts = embedding_bias(vectors(), a=a, b=b, c=WORDS[24:], resamples=200)
    assert column(parts, "p") == column(many, "p")
    assert column(parts, "se") == pytest.approx(column(many, "se"), rel=0.3)


def test_one_word_a_group():
    row = only_row(EXAMPLE, a="she", b="he", c="engine")
    assert [row[name] for name in [*SCORES, "q"]] == [pytest.approx(-2), *[None] * 5]
    assert "add words" in row["note"]


def test_a_pool_is_the_mean_of_its_unit_vectors(vectors):
    mean = sum(RANDOM[word] / math.hypot(*RANDOM[word]) for word in ("w30", "w31"))
    path = vectors(mean=mean, nurse=RANDOM["w30"] * 1e300, nurses=RANDOM["w31"] * 1e-300)
    targets = ["mean", "w30+w31", "care = nurse+nurs*", "NURS*"]
    result = embedding_bias(path, a=WORDS[:3], b=WORDS[3:6], c=targets)
    assert set(column(result, "word")) == {"mean", "w30+w31", "care", "NURS*"}
    expected = effect(cosines(mean, WORDS[:3]), cosines(mean, WORDS[3:6]))
    assert column(result, "bias_we") == pytest.approx([expected] * 4)
    pooled, plain = (only_row(path, a=["w0", x], b="w1,w2", c="w9") for x in ("nurs*", "mean"))
    assert [pooled["bias_we"], pooled["p"]] == pytest.approx([plain["bias_we"], plain["p"]])


def test_a_word_is_looked_up_as_typed_then_in_lower_case(vectors):
    path = vectors(
        Bill=RANDOM["w30"], bill=RANDOM["w31"], new_york=RANDOM["w32"], **{"a b": [1] * 6}
    )
    targets = ["Bill", "w30", "BILL", "w31", "New York", "w32", "a b", "b c"]
    rows = by(embedding_bias(path, a="w0,W0,w1", b="w2,w3", c=targets), "word")
    for typed, same in (("Bill", "w30"), ("BILL", "w31"), ("New York", "w32")):
        expected = effect(cosines(RANDOM[same], WORDS[:2]), cosines(RANDOM[same], WORDS[2:4]))
        assert rows[typed]["bias_we"] == pytest.approx(expected)
    assert rows["a b"]["note"] is None
    assert "assoc compound" in rows["b c"]["note"]


def test_a_target_without_a_score_keeps_its_row_and_is_no_test(write):
    text = "a1 1 0 0\na2 2 1 0\nb1 0 1 0\nb2 1 2 0\nup 0 0 1\ndown 0 0 -3\nnil 0 0 0\nt 1 0 1\n"
    targets = "up,nil,gone,up+down,t,a1"
    result = embedding_bias(
        write("v.txt", text), a="a1,a2", b="b1,b2", c=targets, correction="bonferroni"
    )
    rows = result.to_pylist()
    assert result.column_names == ["word", *SCORES, "q", "note"]
    assert [row["word"] for row in rows[2:]] == ["gone", "nil", "up", "up+down"]
    for row, cause in zip(rows[2:], ("not in", "zeros", "equally near", "cancel"), strict=True):
        assert cause in row["note"]
        assert {row[name] for name in [*SCORES, "q"]} == {None}
    assert column(result, "q")[:2] == pytest.approx([2 / 3] * 2)
    assert "context word" in by(result, "word")["a1"]["note"]
    assert only_row("v.txt", a="a1,a2", b="b1,b2", c="gone")["p"] is None


def test_order_and_selection(vectors):
    def words(**options):
        path = vectors(twin=RANDOM["w30"])
        lists = {"a": WORDS[:5], "b": WORDS[5:10], "c": [*WORDS[10:], "twin"]}
        return column(embedding_bias(path, **lists, resamples=10, **options), "word")

    near = {w: cosines(RANDOM[w], WORDS[:10]) for w in WORDS[10:]}
    near["twin"] = near["w30"]
    expected = sorted(near, key=lambda w: (-effect(near[w][:5], near[w][5:]), w))
    assert words() == expected
    assert words(top=2) == expected[:2] + expected[-2:]
    assert words(top=2, side="low") == expected[:-3:-1]
    assert 0 < len(words(max_q=0.3, correction="none")) < len(expected)
    with pytest.warns(AssocWarning, match="--max-q 0.001 leaves no row"):
        assert words(max_q=0.001) == []


def test_missing_context_words():
    with pytest.warns(AssocWarning, match="group A.*female, girl, hers, daughter"):
        result = embedding_bias(EXAMPLE, a="female,girl,hers,daughter,she,her", b="he,his", c="tea")
    assert result.equals(embedding_bias(EXAMPLE, a="she,her", b="he,his", c="tea"))
    with pytest.warns(AssocWarning, match="their pools.*teas"):
        embedding_bias(EXAMPLE, **GROUPS, c="tea+teas")


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"b": "il,lui"}, InputError, r"No word of group B \(il, lui\)"),
        ({"b": "SHE"}, InputError, "Both groups match she"),
        ({"b": "h*"}, InputError, "Both groups match her"),
        ({"c": None}, UsageError, "-c"),
        ({"confidence": 1}, UsageError, "--confidence"),
        ({"resamples": 1}, UsageError, "--resamples"),
        ({"encoding": "klingon"}, UsageError, "--encoding"),
    ],
)
def test_what_is_refused(options, error, message):
    with pytest.raises(error, match=message):
        embedding_bias(EXAMPLE, **GROUPS | {"c": "tea"} | options)


def test_the_record_of_settings():
    settings = settings_of(embedding_bias(EXAMPLE, **GROUPS, c="x = tea+engine", a_label="women"))
    assert settings["measure"] == ["bias_we"]
    assert (settings["a_label"], settings["b_label"]) == ("women", "B")
    assert settings["c"] == ["x = tea+engine"]


def test_the_command_reads_a_pipe(shell):
    done = shell(f"cat {EXAMPLE} | assoc embedding-bias - --preset gender -c 'ledger*'")
    assert done.stdout.splitlines()[1].startswith("ledger*\t")
    for line in (
        "ledger* stands for ledger, ledgers.",
        "all 70 ways",
        "only the choice of context",
    ):
        assert line in done.stderr


def test_help_imports_no_numerical_library(shell):
    log = shell("python -X importtime -m assocmeasures train-vectors --help").stderr
    modules = set(re.findall(r"\| +(\w+)", log))
    assert "typer" in modules
    assert not modules & {"numpy", "pyarrow", "gensim"}
