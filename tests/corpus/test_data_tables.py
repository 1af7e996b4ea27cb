"""Tables as data people have them: nested, of ready tokens, in folders and in streams."""

import json
import random
import warnings
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq
import pytest

from assoc_bias import bias
from assoc_collocations import collocations, compound
from assoc_keywords import keywords
from assocmeasures import (
    AssocWarning,
    Corpus,
    InputError,
    UsageError,
    concordance,
    frequencies,
    rank,
)
from assocmeasures.tables.opening import json_rows
from assocmeasures.text import blocks

CHATS = [
    {"meta": {"source": "web"}, "messages": [{"content": "Green tea"}, {"content": "Black tea"}]},
    {"meta": {"source": "book"}, "messages": [{"content": None}, {"content": "Green\nhills far"}]},
    {"meta": {"source": "web"}, "messages": []},
]
CHAT_PAIRS = {("web", "green", "tea"): 1, ("web", "black", "tea"): 1, ("book", "hills", "far"): 1}


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def parquet(table):
    pq.write_table(table, sink := pa.BufferOutputStream())
    return sink.getvalue().to_pybytes()


def counts(result, *names):
    return {tuple(row[name] for name in names): row["f"] for row in result.to_pylist()}


def pairs(corpus, **options):
    names = ("group", "w1", "w2") if "by" in options else ("w1", "w2")
    return counts(collocations(corpus, min_freq=1, measure="frequency", **options), *names)


def words(corpus):
    return {row["word"]: row["f"] for row in frequencies(corpus).to_pylist()}


class Stream:
    """Offers nothing but Arrow's interface, and that once."""

    def __init__(self, table):
        self.reader = table.to_reader(1)

    def __arrow_c_stream__(self, requested_schema=None):
        return self.reader.__arrow_c_stream__(requested_schema)


FORMS = {
    "jsonl": lambda rows, write: write("t.jsonl", json_lines(rows)),
    "spaced jsonl": lambda rows, write: write("t.jsonl", "\n" + json_lines(rows)),
    "json": lambda rows, write: write("t.json", json.dumps(rows, indent=1)),
    "parquet": lambda rows, write: write("t.parquet", parquet(pa.Table.from_pylist(rows))),
    "arrow": lambda rows, _: pa.Table.from_pylist(rows),
    "pandas": lambda rows, _: pd.DataFrame(rows),
    "pandas from arrow": lambda rows, _: pa.Table.from_pylist(rows).to_pandas(),
    "polars": lambda rows, _: pl.DataFrame(rows),
    "lazy polars": lambda rows, _: pl.LazyFrame(rows),
    "stream": lambda rows, _: Stream(pa.Table.from_pylist(rows)),
    "stream of views": lambda rows, _: pa.RecordBatchReader.from_stream(pl.DataFrame(rows)),
    "dataset": lambda rows, _: ds.dataset(pa.Table.from_pylist(rows)),
}
every_form = pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)


@every_form
def test_dotted_names_reach_into_any_table_again_and_again(form, write):
    corpus = Corpus.from_table(form(CHATS, write), text_column="Messages.Content")
    assert pairs(corpus, by="meta.source") == CHAT_PAIRS
    assert words(corpus.where("meta.source=web")) == {"tea": 2, "green": 1, "black": 1}
    assert concordance(corpus, node="hills")["right"].to_pylist() == ["far"]


@every_form
def test_nested_texts_are_joined_where_they_stand(form, write):
    corpus = Corpus.from_table(form(CHATS, write), text_column="messages.content")
    rows = compound(corpus, phrases=["green tea", "tea black"], keep_rows=True).to_pylist()
    texts = [[message["content"] for message in row["messages"]] for row in rows]
    assert texts == [["green_tea", "black tea"], [None, "green hills far"], []]
    assert [row["meta"] for row in rows] == [row["meta"] for row in CHATS]


@every_form
def test_lists_of_tokens_are_taken_as_they_are(form, write):
    rows = [{"g": "a", "t": ["New York", ":)", None, "x"]}, {"g": "b", "t": ["x", "X"]}]
    corpus = Corpus.from_table(form([*rows, {"g": "b", "t": []}], write), token_column="t")
    assert pairs(corpus, by="g") == {("a", "New York", ":)"): 1, ("b", "x", "X"): 1}


def test_a_hugging_face_dataset_is_a_table():
    datasets = pytest.importorskip("datasets")
    whole = datasets.Dataset.from_list([CHATS[0], *CHATS]).select([3, 2, 1])
    for table in (whole, whole.to_iterable_dataset()):
        corpus = Corpus.from_table(table, text_column="messages.content")
        assert pairs(corpus, by="meta.source") == CHAT_PAIRS
    with pytest.raises(UsageError, match="splits"):
        Corpus.from_table(datasets.DatasetDict(train=whole))


def test_a_stream_serves_as_counts_as_a_word_list_and_as_metadata(write):
    table = pa.table({"w1": ["a", "a", "b"], "w2": ["x", "y", "y"], "f": [3, 4, 5]})
    assert rank(Stream(table)).to_pylist() == rank(table).to_pylist()
    files = Stream(pa.table({"file": ["a.txt"], "meta": [{"g": "x"}]}))
    stop = Stream(pa.table({"word": ["the"]}))
    corpus = Corpus(write("a.txt", "the sea wall"), metadata=files, stopwords=stop)
    for _ in range(2):
        assert pairs(corpus, by="meta.g") == {("x", "sea", "wall"): 1}


def test_a_column_with_a_dot_in_its_own_name_wins(write):
    name = write("t.jsonl", json_lines([{"a": {"b": "inner"}, "a.b": "own"}]))
    assert words(Corpus(name, text_column="a.b")) == {"own": 1}


def test_the_keys_of_a_map_are_names(write):
    meta = pa.array([[("g", "x")], [("g", "y")]], pa.map_(pa.string(), pa.string()))
    name = write("t.parquet", parquet(pa.table({"meta": meta, "text": ["a b", "c d"]})))
    assert set(pairs(Corpus.from_table(name), by="meta.g")) == {("x", "a", "b"), ("y", "c", "d")}


def test_rank_takes_dotted_names(write):
    rows = [{"pair": {"a": "x", "b": b}, "seen": {"n": n}} for b, n in [("y", 3), ("z", 4)]]
    result = rank(write("t.jsonl", json_lines(rows)), x="pair.a", y="pair.b", count="seen.n")
    assert counts(result, "pair.a", "pair.b") == {("x", "y"): 3, ("x", "z"): 4}


def test_messages_name_the_dotted_columns(write):
    name = write("t.jsonl", json_lines(CHATS))
    for column in ("content", "messages"):
        with pytest.raises(InputError, match=r"messages\.content"):
            words(Corpus(name, text_column=column))


def test_one_odd_row_costs_no_other(write):
    rows = [{"t": ["a", "b"]}, {"t": [{"image": 1}]}, {"t": "whole"}, {"t": [7]}]
    name = write("t.jsonl", json_lines(rows))
    with pytest.raises(InputError, match="line 2"):
        words(Corpus(name, text_column="t"))
    with pytest.warns(AssocWarning, match="1 invalid row"):
        found = words(Corpus(name, text_column="t", skip_invalid=True))
    assert found == {"a": 1, "b": 1, "whole": 1, "7": 1}


def test_arrow_and_python_read_json_lines_alike(write, monkeypatch):
    rng = random.Random(1)
    cells = ["2020-01-01", 'é \n"', "", None, 5, 1.5, True, ["a", None], [None, "b"], [], [["c"]]]
    cells += ["\udc00", "\0", {"t": "x"}, 2**70]
    odd = ["", "null", "{", '{"T": "z"}', '{"t": "a"} {"t": "b"}', '{"t": "a", "t": "b"}']
    lines = [json.dumps({"t": cell}) for cell in cells] + odd

    def read(name):
        table = json_rows.JsonTable(Corpus(name)._contents.sources[0], "utf-8", "t")
        left_out, rows = table.left_out(True), {}
        for (items, offsets, _), numbers in table.lists("t", "", left_out):
            for number, (a, b) in zip(numbers, pairwise(offsets), strict=True):
                rows[number] = [item for item in items[a:b].to_pylist() if item]
        return rows, sorted(left_out.numbers)

    for _ in range(150):
        name = write("t.jsonl", "\n".join([rng.choice(lines[:11]), *rng.choices(lines, k=2)]))
        with warnings.catch_warnings(action="ignore"), monkeypatch.context() as patch:
            quick = read(name)
            patch.setattr(json_rows, "regular_lines", lambda *_: None)
            assert quick == read(name)


@pytest.mark.parametrize("spell", [json.dumps, str, lambda t: str(t).replace("', ", "' ")])
def test_lists_that_a_csv_file_spells_out(spell, write):
    cells = [spell(["New York", "it's"]), "[]", "", spell(["a", "b"])]
    name = write("t.csv", pd.DataFrame({"id": range(4), "t": cells}).to_csv(index=False))
    assert pairs(Corpus(name, token_column="t")) == {("New York", "it's"): 1, ("a", "b"): 1}


def test_a_list_that_was_cut_short_is_refused(write):
    name = write("t.tsv", "id\tt\n1\t['a', 'b']\n2\t['a', ...]\n")
    with pytest.raises(InputError, match=r"line 3.*no whole list"):
        words(Corpus(name, token_column="t"))


def test_a_list_in_a_list_is_a_sentence():
    table = pa.table({"t": [[["a", "b"], [], ["c", "d"]], [["e", "f"]]]})
    assert set(pairs(Corpus.from_table(table, token_column="t"))) == {
        ("a", "b"),
        ("c", "d"),
        ("e", "f"),
    }


def test_single_tokens_run_on_until_a_document_a_group_or_an_empty_cell(write):
    name = write("t.csv", "basket,item\n1,Red wine\n1,[x]\n2,NA\n2,007\n2,\n2,tea\n1,jam\n")
    within = {("Red wine", "[x]"): 1, ("NA", "007"): 1}
    assert pairs(Corpus(name, token_column="item", document_column="basket")) == within
    across = {("[x]", "NA"): 1, ("tea", "jam"): 1}
    assert pairs(Corpus(name, token_column="item")) == within | across
    assert pairs(Corpus(name, token_column="item", where="basket=1")) == {("Red wine", "[x]"): 1}
    [line] = concordance(Corpus(name, token_column="item"), node="007").to_pylist()
    assert (line["file"], line["line"], line["left"]) == ("t.csv", 5, "Red wine [x] NA")


def test_single_tokens_run_past_blank_rows_but_not_past_invalid_ones(write):
    name = write("t.csv", 'note,t\n"two\nlines",a\n\n,\nx,b\nx,c,c\nx,d\nx,e\n')
    with pytest.warns(AssocWarning, match="1 invalid row"):
        assert set(pairs(Corpus(name, token_column="t", skip_invalid=True))) == {
            ("a", "b"),
            ("d", "e"),
        }


@pytest.mark.parametrize("jobs", [1, 3])
def test_tokens_in_many_blocks_give_what_plain_counting_gives(jobs, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 64)
    rng = random.Random(2)
    lists = [rng.choices("abcdefg", k=rng.choice([0, 1, 3, 90])) for _ in range(40)]
    expected = Counter(pair for tokens in lists for pair in pairwise(tokens))
    long = pa.Table.from_pylist([{"d": d, "t": t} for d, own in enumerate(lists) for t in own])
    for corpus in (
        Corpus.from_tokens(lists),
        Corpus.from_table(pa.table({"t": lists}), token_column="t"),
        Corpus.from_table(long, token_column="t", document_column="d"),
    ):
        assert pairs(corpus, jobs=jobs) == expected


def test_options_for_text_are_refused_with_ready_tokens(write):
    for option in ({"text_column": "t"}, {"tokenizer": "apostrophes"}, {"ignore": "x"}):
        with pytest.raises(UsageError, match="as they are"):
            Corpus(write("t.csv", "t\na\n"), token_column="t", **option)


@pytest.fixture
def spark(write):
    table = pa.table(
        {"year": [2020, 2021, 2021], "shop": ["007", "a/b c", None], "f": [1, 2, 3]}
        | {"text": ["old tea", "new tea", "new pot"], "w1": list("aab"), "w2": list("xyy")}
    )
    pq.write_to_dataset(table, "d", partition_cols=["year", "shop"])
    for name in ("_SUCCESS", "._SUCCESS.crc", "year=2020/.part.crc", "_temporary/0/part.parquet"):
        write(f"d/{name}", "")
    return "d"


def test_the_folders_of_parquet_files_are_columns(spark):
    result = keywords(Corpus(spark, text_column="text"), by="year", min_freq=1).to_pylist()
    assert {(r["group"], r["word"]): r["f_target"] for r in result}["2021", "new"] == 2
    assert words(Corpus(spark, text_column="text", where="shop=a/b c")) == {"new": 1, "tea": 1}
    assert words(Corpus(spark, text_column="text", where="shop=007")) == {"old": 1, "tea": 1}
    assert counts(rank(spark), "w1", "w2", "year", "shop") == {
        ("a", "x", 2020, "007"): 1,
        ("a", "y", 2021, "a/b c"): 2,
        ("b", "y", 2021, None): 3,
    }


@pytest.mark.parametrize("content", [b"", b"PAR1\x15 cut short"])
@pytest.mark.parametrize(
    "job",
    [rank, lambda name, **options: frequencies(Corpus(name, text_column="text", **options))],
)
def test_a_broken_part_is_named_and_can_be_left_out(job, content, spark, write):
    whole = job(spark).to_pylist()
    write("d/year=2021/bad.parquet", content)
    with pytest.raises(InputError, match=r"bad\.parquet is a damaged"):
        job(spark)
    with pytest.warns(AssocWarning, match=r"bad\.parquet"):
        assert job(spark, skip_invalid=True).to_pylist() == whole


@pytest.mark.parametrize("ending", ["csv", "tsv", "json", "jsonl", "parquet", "xlsx", "md", "html"])
def test_kept_rows_in_every_format(ending, write, output_of):
    write("t.csv", "id,text,party\n007,The sea wall held. It stood.,a\n8,,b\n9,?!,\n10,No sea.,c\n")
    write("p.txt", "sea wall\n")
    output_of(f"compound t.csv --text-column text --phrases p.txt --keep-rows -o out.{ending}")
    if ending in ("md", "html"):
        assert "wall held it stood" in Path(f"out.{ending}").read_text()
        return
    again = compound(Corpus.from_table(f"out.{ending}"), phrases=["no sea"], keep_rows=True)
    assert again.to_pydict() == {
        "id": ["007", "8", "9", "10"],
        "text": ["the sea_wall held it stood", "", "", "no_sea"],
        "party": ["a", "b", "", "c"],
    }


def test_kept_rows_are_those_selected_in_any_block(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 16)
    texts = [None, "", "Sea wall.\n\nSea " * 9, "", "x", "sea", "wall", "", None]
    table = pa.table({"n": range(9), "text": texts})
    corpus = Corpus.from_table(table, where="n!=4", documents="line")
    rows = compound(corpus, phrases=["sea wall"], keep_rows=True).to_pydict()
    assert rows["n"] == [0, 1, 2, 3, 5, 6, 7, 8]
    assert rows["text"] == ["", "", " ".join(["sea_wall sea"] * 9), "", "sea", "wall", "", ""]


def test_kept_rows_of_tokens_stay_lists(write):
    name = write("t.jsonl", json_lines([{"t": ["Sea", "Wall", "!"], "x": 1}, {"t": [], "x": [2]}]))
    rows = compound(Corpus(name, token_column="t"), phrases=["Sea Wall"], keep_rows=True)
    assert rows.to_pydict() == {"t": [["Sea_Wall", "!"], []], "x": ["1", "[2]"]}
    with pytest.raises(UsageError, match="--text-column"):
        compound(write("t.txt", "sea wall"), phrases=["sea wall"], keep_rows=True)


def test_slips_in_python_name_their_remedy(write):
    with pytest.raises(TypeError, match=r"Corpus\(path, keep_case="):
        bias(write("t.txt", "she he"), a="she", b="he", keep_case=True)
    with pytest.raises(InputError, match="from_texts"):
        frequencies(["The sea wall held.", "Did it?"])


def test_a_cell_outside_a_sheets_header_is_named(write):
    import xlsxwriter

    with xlsxwriter.Workbook("t.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([["id", "text"], [1, "sea"], [2, "wall", "spilt"]]):
            sheet.write_row(number, 0, row)
    with pytest.raises(InputError, match="line 3: the cell 'spilt' stands in column 3"):
        words(Corpus.from_table("t.xlsx"))
