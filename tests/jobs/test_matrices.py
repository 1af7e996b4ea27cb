import random
from collections import Counter

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from assoc_collocations import collocations
from assoc_keywords import keywords
from assocmeasures import Corpus, InputError, UsageError, rank, to_sparse
from plain import exact_scores, pairs, signatures

RANDOM = random.Random(3)
SENTENCES = [RANDOM.choices("éZabcdef", range(1, 9), k=6) for _ in range(30)]
IN_WINDOW = Counter(
    (s[i], s[j]) for s in SENTENCES for i in range(6) for j in range(6) if 0 < abs(i - j) <= 2
)


def found(**options):
    return collocations(Corpus.from_tokens(SENTENCES), min_freq=1, **options)


def cells(result, column, **options):
    matrix, rows, columns = to_sparse(result, column, **options)
    assert (rows, columns) == (sorted(rows), sorted(columns))
    return {(rows[i], columns[j]): value for (i, j), value in matrix.todok().items()}


def expected(counts, column, added=0):
    values = {}
    for pair, (f, f1, f2, n) in signatures(counts).items():
        table = (cell + added for cell in (f, f1 - f, f2 - f, n - f1 - f2 + f))
        values[pair] = float(({"f": f, "f1": f1, "f2": f2} | exact_scores(*table))[column])
    return pytest.approx({pair: value for pair, value in values.items() if value})


@pytest.mark.parametrize("column", ["f", "f1", "f2", "ppmi", "delta_p", "log_ratio", "llr_2term"])
def test_a_symmetric_window_fills_both_halves(column, tmp_path):
    measures = "ppmi,delta_p,log_ratio,llr_2term"
    pq.write_table(found(left=2, right=2, measure=measures), tmp_path / "r.parquet")
    for result in (
        pq.read_table(tmp_path / "r.parquet"),
        rank(rank(found(window=2)), measure=measures),
        rank(tmp_path / "r.parquet", measure=measures),
    ):
        assert cells(result, column) == expected(IN_WINDOW, column)


def test_the_other_half_has_the_settings_of_the_result():
    result = found(window=2, measure="bias,llr,lrc:alpha=0.9", smoothing=2, log_base=2)
    assert cells(result, "bias") == expected(IN_WINDOW, "log_ratio", added=2)
    matrix = to_sparse(result, "llr")[0]
    assert (matrix != matrix.T).nnz == 0
    corpus = Corpus.from_tokens([["a", "b"]] * 90 + [["a", "c"], ["d", "e"]] * 300)
    half, both = (
        collocations(corpus, window=1, measure="lrc", node=node) for node in (None, list("abcde"))
    )
    assert cells(half, "lrc") == pytest.approx(cells(both, "lrc"))
    assert cells(half, "lrc")["a", "b"] != cells(half, "lrc")["b", "a"]


def test_other_ways_to_pair_stay_as_they_are():
    assert cells(found(measure="delta_p"), "delta_p") == expected(pairs(SENTENCES), "delta_p")
    near_a = {pair: f for pair, f in IN_WINDOW.items() if pair[0] == "a"}
    assert cells(found(window=2, node="a"), "f") == near_a


def test_a_data_frame_has_lost_its_window():
    for convert in (pa.Table.to_pandas, pl.from_arrow):
        half = convert(found(window=2, measure="delta_p"))
        for frame in (half, half[["w1", "w2", "f"]]):
            with pytest.raises(InputError, match="symmetric=True"):
                to_sparse(frame, "f")
        assert cells(convert(found())[["w1", "w2", "f"]], "f") == pairs(SENTENCES)
        assert len(cells(convert(found(top=2)), "f", symmetric=False)) == 2
        assert cells(half, "delta_p", symmetric=True) == expected(IN_WINDOW, "delta_p")
        assert len(cells(half, "f", symmetric=False)) == len(half)
        assert cells(convert(found()), "f") == pairs(SENTENCES)


def test_what_cannot_be_mirrored_is_refused():
    def dice(t):
        return t.o11 / t.r1

    result = found(window=2, measure=["llr", dice], significance=True)
    for column in ("dice", "q"):
        with pytest.raises(InputError, match="cannot be worked out"):
            to_sparse(result, column)
    with pytest.raises(InputError, match="several rows"):
        to_sparse(found(), "f", symmetric=True)


def test_groups():
    texts = pa.table({"text": ["a b a b", "c d"], "who": ["x", "y"]})
    result = collocations(Corpus.from_table(texts), by="who", window=1, min_freq=1)
    with pytest.raises(InputError, match="for each group"):
        to_sparse(result, "f")
    assert cells(result.filter(pc.field("group") == "y"), "f") == {("c", "d"): 1, ("d", "c"): 1}
    assert to_sparse(result.slice(0, 0), "llr")[0].shape == (0, 0)
    marked = keywords(Corpus.from_table(texts), by="who", min_freq=1, documents="none")
    assert cells(marked, "f_target") == {("x", "a"): 2, ("x", "b"): 2, ("y", "c"): 1, ("y", "d"): 1}


def test_a_users_own_table():
    counts = pa.table({"drug": ["b", "a", "a"], "event": ["x", "y", "x"], "count": [1, 2, 3]})
    assert cells(rank(counts), "f") == {("a", "x"): 3, ("a", "y"): 2, ("b", "x"): 1}
    assert to_sparse(rank(counts), "f", x="event")[1:] == (["x", "y"], ["a", "b"])
    matrix = to_sparse(counts.append_column("s", [[None, -np.inf, 0.0]]), "s")[0]
    np.testing.assert_equal(matrix.toarray(), [[0, -np.inf], [np.nan, 0]])
    with pytest.raises(UsageError, match="no column 'pmi'"):
        to_sparse(counts, "pmi")
    for wrong in ("r.parquet", counts["count"], None):
        with pytest.raises(UsageError, match="a whole result"):
            to_sparse(wrong, "count")
    with pytest.raises(UsageError, match="no numbers"):
        to_sparse(counts, "drug")
    with pytest.raises(InputError, match="two columns of labels"):
        to_sparse(counts.drop_columns("drug"), "count")
