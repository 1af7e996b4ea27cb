"""`show`, `plot` and `save` take a bare result, whatever the user has done to it."""

import html
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import matplotlib
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

from assoc_bias import bias
from assoc_collocations import collocations
from assoc_embeddings import embedding_bias
from assoc_keywords import keywords
from assocmeasures import Corpus, UsageError, evaluate, frequencies, plot, rank, save, show

pytestmark = [
    pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning"),
    pytest.mark.usefixtures("assoc"),
]

JOBS = {
    "rank": lambda: rank("pairs.tsv", measure="log_odds,llr", significance=True),
    "node": lambda: collocations("harbour.txt", node="the", min_freq=1),
    "keywords": lambda: keywords("orchard.txt", "harbour.txt"),
    "bias": lambda: bias("harbour.txt", preset="gender"),
    "years": lambda: bias(
        Corpus("minutes.csv", text_column="text"), preset="gender", by="date:year", c="ledger,the"
    ),
    "vectors": lambda: embedding_bias("vectors.txt", preset="gender", c="ledger,engine"),
    "evaluate": lambda: evaluate("pairs.tsv", gold="idioms.tsv", measure="llr,pmi"),
    "frequencies": lambda: frequencies("harbour.txt"),
}


def prose(result, section="summary", **options):
    save(result, "r.html", **options)
    page = Path("r.html").read_text("utf-8")
    [part] = re.findall(f'<section id="{section}">(.*?)</section>', page, re.DOTALL)
    return " ".join(html.unescape(re.sub("<.*?>", " ", part)).split())


@pytest.fixture
def no_figures(monkeypatch):
    monkeypatch.setattr("assocmeasures.report.page.building.can_draw", lambda: False)


def test_show_prints_what_the_terminal_gets(output_of, capfd):
    terminal = output_of("collocations harbour.txt --min-freq 1", 80)
    shown = show(collocations("harbour.txt", min_freq=1))
    assert capfd.readouterr().out == str(shown)
    table, summary = str(shown).split("When the result was made:")
    assert table.split() == terminal.replace("--top N", "top=N").split()
    assert "387 tokens" in " ".join(summary.split())


def test_a_data_frame_is_shown_and_saved():
    frame = pl.DataFrame({"word": [f"w{i}" for i in range(200)]}).with_columns(
        group=pl.col("word").str.head(1).cast(pl.Categorical)
    )
    assert "180 of 200 rows left out" in str(show(frame))
    assert "w199" in prose(frame, "table")


def test_a_notebook_gets_one_table_in_which_text_stays_text(monkeypatch, capsys):
    displayed = []
    module = SimpleNamespace(display=lambda bundle, raw: displayed.append(bundle["text/html"]))
    monkeypatch.setitem(sys.modules, "IPython.display", module)
    monkeypatch.setattr("rich.console._is_jupyter", lambda: True)
    show(pa.table({"<i>": ["<b>&"]}))._ipython_display_()
    [table] = displayed
    assert re.findall(r">([^<>]+)</t[hd]>", table) == ["&lt;i&gt;", "&lt;b&gt;&amp;"]
    assert capsys.readouterr().out == ""


@pytest.mark.usefixtures("no_figures")
@pytest.mark.parametrize("job", JOBS)
def test_any_column_and_any_row_may_go(job):
    result = JOBS[job]()
    names = result.column_names
    for part in (
        result[:0],
        *map(result.drop_columns, names),
        *(result.select([n]) for n in names),
    ):
        assert part.column_names[-1] in show(part)._repr_html_()
        assert prose(part, "table").startswith(f"Table {len(part)} row")


@pytest.mark.parametrize("job", ["rank", "node", "keywords", "bias", "vectors", "evaluate"])
def test_the_order_of_the_rows_does_not_change_the_figure(job):
    result = JOBS[job]()
    score = json.loads(result.schema.metadata[b"assocmeasures"])["settings"]["measure"][0]
    if score in result.column_names:  # Tied rows may come in any order.
        scores = result[score].to_pylist()
        result = result.take([scores.index(value) for value in dict.fromkeys(scores)])
    save(result.take(list(range(len(result)))[::-1]), "turned.parquet")
    save(result, "a.svg"), save(pq.read_table("turned.parquet"), "b.svg")
    assert Path("a.svg").read_bytes() == Path("b.svg").read_bytes()


@pytest.mark.usefixtures("no_figures")
def test_sentences_are_about_the_rows_that_are_left():
    counts = pa.table({"w1": list("abc"), "w2": list("xyz"), "f": [9, 5, 1]})
    result = rank(counts, measure="frequency")
    edited = result.filter(pc.field("f") < 9).sort_by("f")
    assert re.search("has 2 of 3 rows.*Highest: “b y” and “c z”", prose(edited))
    assert "selected by hand" in prose(edited, "methods")
    assert "selected by hand" not in prose(result, "methods")
    assert "commonest first" not in prose(frequencies("harbour.txt").sort_by("word"))


def test_a_figure_says_what_it_needs():
    with pytest.raises(UsageError, match="needs the metadata of a result"):
        plot(pa.table({"word": ["a"]}))
    with pytest.raises(UsageError, match="lacks the column llr"):
        plot(rank("pairs.tsv").drop_columns("llr"))
    assert plot(rank("pairs.tsv").select(["noun", "llr"])).axes[0].patches


def test_a_measure_that_is_a_function_has_a_figure():
    def twice(t):
        return 2 * t.o11

    assert plot(rank("pairs.tsv", measure=twice)).axes[0].get_ylabel() == "twice"


def test_a_result_of_the_release_has_a_report_without_its_folders():
    settings = {"table": "/home/ward/t.tsv", "gold": "C:\\ward\\g.tsv", "score": [], "se": []}
    record = {
        "version": "0.1.0",
        "command": "evaluate",
        "settings": settings | {"measure": ["llr"]},
    }
    old = pa.table({"measure": ["llr"], "n": [12], "ap": [0.75]})
    old = old.replace_schema_metadata({"assocmeasures": json.dumps(record)})
    assert re.search("llr in t.tsv .* standard g.tsv .* 0.1.0", prose(old, "methods"))
    assert [bar.get_width() for bar in plot(old).axes[0].patches] == [0.75]
    save(old, "new.parquet")
    assert "ward" not in Path("r.html").read_text("utf-8") + str(
        pq.read_schema("new.parquet").metadata
    )


@pytest.mark.usefixtures("no_figures")
def test_keywords_of_the_release_have_methods():
    result = JOBS["keywords"]()
    record = json.loads(result.schema.metadata[b"assocmeasures"]) | {"version": "0.1.0"}
    for role in ("target", "reference"):
        del record["settings"][role]["is_list"]
    old = result.replace_schema_metadata({"assocmeasures": json.dumps(record)})
    assert "of words in orchard.txt" in prose(old, "methods")


@pytest.mark.usefixtures("no_figures")
def test_lines_are_quoted_from_the_corpus_that_is_given(write, tmp_path):
    path = tmp_path / write("ward/a.txt", "She had tea.")
    assert "a.txt, line 1" not in prose(frequencies(path), "lines")
    assert "a.txt, line 1 She had tea" in prose(frequencies(path), "lines", examples=Corpus(path))
    assert not re.search(r"\bward", Path("r.html").read_text("utf-8"))


@pytest.mark.parametrize(
    "name", ["t.tsv", "t.json", "t.md", "t.parquet", "t.html", "t.xlsx", "t.pdf"]
)
def test_save_replaces_its_own_file_but_not_the_users(name, write):
    result = rank("pairs.tsv").select(["noun", "llr"])
    write(name, "precious")
    with pytest.raises(UsageError, match="force=True"):
        save(result, name)
    assert Path(name).read_text() == "precious"
    save(result, name, force=True)
    whole = Path(name).read_bytes()
    save(result[:2], name)
    assert Path(name).read_bytes() != whole


def test_save_does_not_replace_the_result_that_was_its_input():
    save(rank("pairs.tsv"), "first.tsv")
    with pytest.raises(UsageError, match="has the name of an input"):
        save(rank("first.tsv", top=1), "first.tsv")


def test_threads_draw_at_once_and_leave_the_users_style_alone(monkeypatch):
    results = [JOBS[job]() for job in ("keywords", "evaluate")]
    before = matplotlib.rcParams.copy()

    def drawn(number):
        save(results[number % 2], path := Path(f"{number}.svg"))
        return path.read_bytes()

    alone = [drawn(0), drawn(1)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(drawn, range(2, 6))) == alone * 2
    assert matplotlib.rcParams.copy() == before
    changed = []
    monkeypatch.setattr(matplotlib.RcParams, "__setitem__", lambda *item: changed.append(item))
    assert plot(results[0]).axes
    assert changed == []
