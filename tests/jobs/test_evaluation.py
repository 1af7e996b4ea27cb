import math
import random

import pyarrow as pa
import pytest
from scipy import stats

from assocmeasures import AssocWarning, InputError, UsageError, evaluate
from plain import by, column

rng = random.Random(6)
SCORES = [rng.randint(0, 30) for _ in range(600)]
PAIRS = "verb,noun,count\ntake,place,8\ntake,part,4\nplay,part,6\nplay,role,5\nmake,sense,1\n"


def test_ranking_metrics_agree_with_plain_loops():
    true = [rng.random() < score / 40 for score in SCORES]
    table = pa.table({"down": [-s for s in SCORES], "up": SCORES, "true": true})
    result = evaluate(table, score="down,up", gold_column="true")

    def share(among):
        return sum(t for s, t in zip(SCORES, true, strict=True) if among(s)) / sum(
            map(among, SCORES)
        )

    hits = [score for score, is_true in zip(SCORES, true, strict=True) if is_true]
    expected = [share(score.__eq__) for score in sorted(SCORES, reverse=True)]
    assert result.to_pylist()[0] == pytest.approx(
        {
            "measure": "up",
            "n": 600,
            "ap": sum(share(score.__le__) for score in hits) / len(hits),
            "precision_at_100": sum(expected[:100]) / 100,
            "precision_at_500": sum(expected[:500]) / 500,
            "precision_at_1000": None,
            "base_rate": len(hits) / 600,
        }
    )


def test_correlations_agree_with_scipy():
    gold = [round(score / 50 + rng.gauss(0, 1), 1) for score in SCORES]
    copies = [rng.randint(1, 4) for _ in SCORES]
    table = pa.table({"s": SCORES, "gold": gold, "err": [n**-0.5 for n in copies]})
    [row] = evaluate(table, score="s", gold_column="gold", se="err").to_pylist()
    repeated = [(s, g) for s, g, n in zip(SCORES, gold, copies, strict=True) for _ in range(n)]
    assert list(row) == ["measure", "n", "r", "p", "rho", "weighted_r"]
    assert (row["r"], row["p"]) == pytest.approx(tuple(stats.pearsonr(SCORES, gold)))
    assert row["rho"] == pytest.approx(stats.spearmanr(SCORES, gold).statistic)
    assert row["weighted_r"] == pytest.approx(
        stats.pearsonr(*zip(*repeated, strict=True)).statistic
    )


@pytest.mark.parametrize(
    "gold",
    [
        "verb\tnoun\ntake\tplace\nplay\trole\nnot\tfound\n",
        "NOUN;Verb\nplace;Take\nrole;play\nrole;play\n",
        "take place\r\n\r\nplay role\r\n",
        "verb,noun,ok\ntake,place,TRUE\nplay,role,true\ntake,part,False\nplay,part,no\nmake,sense,0\n",
    ],
)
def test_gold_files_as_people_write_them(gold, write):
    result = evaluate(write("t.csv", PAIRS), measure="frequency", gold=write("gold.txt", gold))
    assert (column(result, "n"), column(result, "ap")) == ([5], [pytest.approx((1 + 2 / 3) / 2)])


def test_a_true_or_false_column_is_no_label_and_cut_offs_apply(write):
    answers = iter(["gold", "TRUE", "FALSE", "FALSE", "TRUE", "TRUE"])
    write("t.csv", "".join(f"{line},{next(answers)}\n" for line in PAIRS.split()))
    result = evaluate("t.csv", measure="frequency", score="count", gold_column="GOLD", min_freq=5)
    assert column(result, "n") == [3, 3]
    assert column(result, "ap") == pytest.approx([(1 + 2 / 3) / 2] * 2)


def test_what_is_left_out_is_counted(write, caplog):
    write("t.tsv", "word\ts\na\t1\nb\t2\nc\t4\nd\t\ne\tinf\nf\t9\ng\t5\n")
    write("g.csv", "word,other,share\na,0,1\nb,0,2\nc,0,3\nd,0,4\ne,0,5\ng,0,NA\nz,0,6\n")
    with caplog.at_level("INFO", "assocmeasures"):
        row = by(evaluate("t.tsv", score="s", gold="g.csv", gold_column="share"), "measure")["s"]
    assert (row["n"], row["r"]) == (3, pytest.approx(9 / math.sqrt(84)))
    for part in ("1 gold item not found (z)", "2 rows with no gold", "2 rows with an empty or inf"):
        assert part in caplog.text


def test_constant_scores_have_no_correlation_and_come_last():
    table = pa.table({"flat": [1, 1, 1], "s": [3, 2, 1], "gold": [1, 2, 3]})
    with pytest.warns(AssocWarning, match="flat has no r"):
        result = evaluate(table, score="flat,s", gold_column="gold")
    assert column(result, "r") == [pytest.approx(-1), None]


@pytest.mark.parametrize(
    ("gold", "options", "error", "message"),
    [
        (None, {}, UsageError, "--gold-column"),
        (None, {"gold_column": "s", "se": "a,b"}, UsageError, "--se"),
        (None, {"gold_column": "nope"}, InputError, "no column 'nope'"),
        (None, {"gold_column": "word"}, InputError, "t.csv, line 2: the value 'a'"),
        (None, {"gold_column": "s", "se": "zero"}, InputError, "line 2: .* no standard error"),
        (None, {"gold_column": "zero"}, InputError, "needs a true item"),
        ("name,x\na,1\n", {}, InputError, "no label column in common"),
        ("word,x,y\na,1,2\n", {}, InputError, "--gold-column"),
        ("word\tx\na\t1,234\n", {}, InputError, "g.csv, line 2: .* decimal point"),
        ("word,x\na,1\nb,2\na,3\n", {}, InputError, "line 4: .* earlier row"),
        ("word\nz\n", {}, InputError, "No item of g.csv"),
    ],
)
def test_bad_comparisons(gold, options, error, message, write):
    write("t.csv", "word,s,zero\na,1,0\nb,2,0\n")
    with pytest.raises(error, match=message):
        evaluate("t.csv", score="s", gold=gold and write("g.csv", gold), **options)


def test_the_count_itself_can_be_the_gold_standard(write):
    result = evaluate(write("t.csv", PAIRS), measure="frequency", gold_column="count")
    assert column(result, "r") == [pytest.approx(1)]


@pytest.mark.parametrize("gold", ["word,year\ns,1990\n", "s 1990\n"])
def test_named_labels_are_joined_on_however_they_look(gold, write):
    write("t.csv", "word,year,s\ns,1990,2\ns,1991,3\nb,1990,1\n")
    result = evaluate("t.csv", score="s", x="word", y="year", gold=write("g.csv", gold))
    assert column(result, "ap") == [0.5]


def test_rs_logical_column_with_a_missing_value(write):
    write("t.csv", "s,g\n4,FALSE\n3,NA\n2,TRUE\n")
    assert column(evaluate("t.csv", score="s", gold_column="g"), "ap") == [0.5]


@pytest.mark.parametrize("score", ["", "s,S"])
def test_scores_are_named_once(score):
    with pytest.raises(UsageError, match="--score"):
        evaluate("unread.csv", score=score, gold_column="g")


def test_decimal_commas_and_invalid_rows(write):
    write("t.csv", "word;s\na;0,5\nb;1,250\nc;2\nd;#DIV/0!\ne;9\n")
    write("g.csv", "word;rating\na;1,000\nb;2,500\nc;4,000\ne;high\n")
    with pytest.warns(AssocWarning, match=r"1 invalid row of [tg]\.csv: line 5") as caught:
        result = evaluate("t.csv", score="s", gold="g.csv", skip_invalid=True)
    assert (column(result, "n"), column(result, "r"), len(caught)) == ([3], [pytest.approx(1)], 2)


@pytest.mark.parametrize("option", [{"se": "s"}, {"smoothing": 0.5}, {"count": "s"}, {"total": 9}])
def test_an_option_that_cannot_take_effect_is_refused(option):
    table = pa.table({"s": [3, 2, 1], "gold": [1, 0, 1]})
    with pytest.raises(UsageError, match=f"--{next(iter(option))}"):
        evaluate(table, score="s", gold_column="gold", **option)


def test_a_gold_standard_that_marks_only_the_true_rows_is_refused():
    with pytest.raises(InputError, match="Mark the false rows"):
        evaluate(pa.table({"s": [3, 2, 1], "gold": [1, None, 1]}), score="s", gold_column="gold")
