import html
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from assocmeasures import AssocWarning, registry
from assocmeasures.base.version import __version__
from assocmeasures.report.findings.references import references
from assocmeasures.report.page import building, table

MINUTES = "minutes.csv --text-column text"
IMAGE, SCRIPT = "<img src=x onerror=document.title='run'>", "</script><script>alert(1)</script>"


@pytest.fixture
def report(assoc, monkeypatch):
    """Gives the page's sections as text, with found words in brackets. It is quick: no figure."""
    monkeypatch.setattr(building, "can_draw", lambda: False)

    def report(command):
        has_lines = command.startswith(("bias", "collocations", "frequencies", "keywords"))
        assoc(f"{command} {'--examples' if has_lines else ''} -o report.html")
        page = Path("report.html").read_text("utf-8").replace("<mark>", "[").replace("</mark>", "]")
        sections = re.findall(r'<section id="(\w+)">(.*?)</section>', page, re.DOTALL)
        return {
            name: html.unescape(" ".join(re.sub("<.*?>", " ", text).split()))
            for name, text in sections
        }

    return report


@pytest.fixture
def tab():
    if not (path := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as one:
        yield one.new_page(offline=True)


def test_in_a_browser_it_sorts_filters_and_shows_labels_as_text(tab, assoc, write, tmp_path):
    counts = {IMAGE: 9, SCRIPT: 1000, "Émile $title": 80, "שלום": 0}
    rows = "".join(f"{label}\t{f}\t5\t5\t90\t\n" for label, f in counts.items())
    write("<i>.tsv", f"word\tO11\tO12\tO21\tO22\t<u>\n{rows}empty\t0\t0\t0\t9\t\n")
    with pytest.warns(AssocWarning, match="undefined"):
        assoc("rank '<i>.tsv' -m bias -o report.html")
    events, address = [], (tmp_path / "report.html").as_uri()
    tab.on("request", lambda request: events.append(request.url))
    for kind in ("console", "pageerror", "dialog"):
        tab.on(kind, lambda event: events.append(str(event)))
    tab.goto(address)

    def shown():
        return tab.locator("#result tbody tr:visible td:first-child").all_inner_texts()

    def sorted_by(name):
        tab.get_by_role("button", name=name).click()
        return shown()

    assert shown() == [SCRIPT, "Émile $title", IMAGE, "שלום", "empty"]
    assert sorted_by("O11")[:3] == [SCRIPT, "Émile $title", IMAGE]
    assert sorted_by("bias") == [SCRIPT, "Émile $title", IMAGE, "שלום", "empty"]
    assert sorted_by("bias") == ["שלום", IMAGE, "Émile $title", SCRIPT, "empty"]
    assert sorted_by("word")[2:] == ["Émile $title", "empty", "שלום"]
    for typed, expected in {"ONERROR": [IMAGE], "émile": ["Émile $title"], "zzz": []}.items():
        tab.get_by_label("Filter").fill(typed)
        assert shown() == expected
        assert tab.locator("#matches").inner_text() == f"{len(expected)} of 5 rows"

    assert tab.title() == "Association scores of <i>.tsv"
    assert IMAGE in tab.locator("#summary").inner_text()
    assert tab.locator("i, u, img, script").evaluate_all("e => e.map(e => e.tagName)") == [
        "IMG",
        "SCRIPT",
    ]
    assert tab.locator("#figure img").evaluate("image => image.naturalWidth") > 0
    assert [event for event in events if not event.startswith("data:")] == [address]


def test_keywords_have_a_summary_lines_from_each_side_and_methods(report, write):
    write("c/a.txt", "Tea, <b>tea</b> & more.\n" * 30), write("c/b.txt", "Milk is more.\n" * 30)
    page = report("keywords c/a.txt c/b.txt --tokenizer whitespace --correction holm")
    assert "More frequent in a.txt: “&”, “<b>tea</b>” and “Tea,”." in page["summary"]
    assert "equal stretches" in page["summary"]
    assert "a.txt, line 4 Tea, [<b>tea</b>] & more." in page["lines"]
    assert "b.txt, line 28 [Milk] is more." in page["lines"]
    assert "line 6" not in page["lines"]
    assert "<b>" not in Path("report.html").read_text("utf-8")
    for part in ("a.txt (120 words)", "Dunning (1993)", "Hardie", "Holm", "least 5", __version__):
        assert part in page["methods"]
    assert "min_freq 5" in page["settings"]


@pytest.mark.parametrize(
    ("command", "marked"),
    [
        ("collocations t.txt --node new --min-freq 1", "line 2 [New York] is far."),
        ("collocations t.txt --ngram 3 --min-freq 1", "line 2 [New York is] far."),
        ("collocations t.txt --node far --left 3 --right 0 --min-freq 1", "[New] York is [far]."),
        ("bias t.txt -a she -b he -c york --window 2", "line 3 [She] left [York]."),
        ("bias t.txt -a 'she left' -b he -c york --window 2", "line 3 [She left] [York]."),
        (
            """collocations t.txt --pattern '"s?he" [] []' -m frequency --min-freq 1""",
            "[She] left [York]",
        ),
        ("frequencies t.txt --top 1", "line 1 It is new, [York] said."),
    ],
)
def test_the_lines_are_occurrences_that_were_counted(command, marked, report, write):
    write("t.txt", "It is new, York said.\nNew York is far.\nShe left York.\nHe never saw York.\n")
    lines = report(command)["lines"]
    assert marked in lines
    assert "[new], [York]" not in lines
    assert "[He] never saw [York]" not in lines


def test_the_lines_are_spread_evenly_over_the_hits(report, write):
    write("t.txt", "".join(f"duck n{i}\n" for i in range(1, 101)))
    lines = report("frequencies t.txt --top 1")["lines"]
    assert re.findall(r"line (\d+) \[duck\] n\1", lines) == ["11", "31", "51", "71", "91"]


@pytest.mark.parametrize(
    "command",
    ["keywords", "keywords --ngram 2", "collocations", "collocations --window 2", "bias"],
)
def test_with_groups_the_lines_of_a_row_come_from_its_group(command, report, write):
    write("t.csv", "party,text\nred,she sea he sea sea\nblue,she sea he sky sky sky\n")
    options = "-a she -b he -c sea" if command == "bias" else "--min-freq 1"
    lines = report(f"{command} t.csv --text-column text --by party {options}")["lines"]
    assert set(re.findall(r"\((\w+)\) t.csv, line (\d)", lines)) == {("red", "2"), ("blue", "3")}
    assert "No line" not in lines


@pytest.mark.parametrize(
    ("command", "section", "text"),
    [
        ("keywords orchard.txt general.tsv", "lines", "general.tsv is a frequency list"),
        (f"keywords {MINUTES} --by date:decade", "lines", "minutes.csv, line"),
        ("collocations ferry.conllu --relation all --min-freq 1", "methods", "heads with their"),
        ("bias harbour.txt -a she -b he -c ledger", "summary", "times as likely near A"),
        ("bias harbour.txt -a she -b he --window 3", "methods", "within 3 words of a word for A"),
        ("embedding-bias vectors.txt -a she,her -b he,his -c tea", "methods", "Caliskan"),
        ("evaluate pairs.tsv --gold idioms.tsv", "summary", "chance gives about 0.33"),
        ("concordance harbour.txt --node ferry", "table", "harbour.txt"),
        ("explain 30 70 10 190", "table", "llr 34.0"),
        ("measures", "table", "log_ratio"),
    ],
)
def test_every_command_has_a_report(command, section, text, report):
    assert text in report(command)[section]


@pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning")
@pytest.mark.parametrize(
    ("command", "said", "unsaid"),
    [
        ("rank pairs.tsv --top 2", "has 2 of 12 rows", "Intervals"),
        ("rank pairs.tsv -m frequency --side both", "Lowest: “", "Intervals"),
        ("rank pairs.tsv --significance", "Every combination of the items", "Intervals"),
        ("rank pairs.tsv -m llr,log_odds --sort interval", "First in the list", "Highest:"),
        ("rank pairs.tsv -m pmi,fisher --smoothing 1", "each cell, except for fisher", "Intervals"),
        ("rank pairs.tsv -m fisher --smoothing 1", "Fishing for exactness", "pseudo-count"),
        ("keywords general.tsv orchard.txt", "target was a frequency list", "Every"),
        ("keywords orchard.txt harbour.txt", "5 on the two sides together", "Every combination"),
        ("bias harbour.txt -a she,zzz -b he", "the vocabulary lacked zzz.", "lacked she"),
        ("bias harbour.txt -a she -b he --documents line", "Each line was a document", "lacked"),
        ("embedding-bias vectors.txt -a she,zzz -b he -c tea", "lacked zzz.", "bootstrap"),
        ("bias harbour.txt -a she,her -b he", "Words for A: she, her. Words for B: he.", "Every"),
        ("explain 1 2 3 4", "the same 2x2 table", "Dunning"),
    ],
)
def test_the_prose_is_true_of_the_run(command, said, unsaid, report):
    page = report(command)
    prose = " ".join(page.get(name, "") for name in ("summary", "methods", "references"))
    assert said in prose
    assert unsaid not in prose


def test_each_cited_work_has_its_reference(report):
    cited = report("keywords orchard.txt harbour.txt --correction holm")["references"]
    assert re.findall(r"(\w+), \w\. \((\d+)\)", cited) == [
        ("Dunning", "1993"),
        ("Hardie", "2014"),
        ("Holm", "1979"),
    ]
    for entry in registry.measures().entries:
        if entry.plugin == "assocmeasures":
            assert len(references(entry.item.citation)) == 1, entry.name


def test_an_empty_result_keeps_the_warning_that_says_why(report):
    with pytest.warns(AssocWarning):
        page = report("collocations harbour.txt --min-freq 999")
    assert "--min-freq" in page["warnings"]
    assert "0 rows" in page["table"]


def test_a_large_result_shows_its_two_ends_and_says_so(report, write, monkeypatch):
    monkeypatch.setattr(table, "MOST_ROWS", 4)
    rows = "".join(f"w{i}\t{i}\t9\t9\t9\n" for i in range(1, 10))
    write("t.tsv", f"word\tO11\tO12\tO21\tO22\n{rows}")
    shown = report("rank t.tsv --side both")["table"]
    assert "Only 4 of the 9 rows" in shown
    assert re.findall(r"w\d", shown) == ["w9", "w8", "w2", "w1"]


def test_without_matplotlib_a_report_has_no_figure(assoc, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assoc("rank pairs.tsv -o report.html")
    assert "<img" not in Path("report.html").read_text("utf-8")
    assert "For a figure in the report, run pip install" in capsys.readouterr().err
