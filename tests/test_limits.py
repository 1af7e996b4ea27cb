"""Input past a limit is refused by a message that names it, and the manual gives the same limit."""

import fnmatch
import re
import struct
import subprocess
import sys
import zipfile
from itertools import product

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from assocmeasures import AssocError, Corpus, InputError, UsageError, concordance, frequencies, rank
from assocmeasures.corpus.markup import html_parser, html_text, xml_text
from assocmeasures.corpus.plain import segments
from assocmeasures.files import packing
from assocmeasures.search.indexing import postings
from assocmeasures.search.patterns import syntax
from assocmeasures.tables.opening import count_table, parquet_size, workbook_size
from assocmeasures.tables.results import xlsx_writer
from assocmeasures.tables.word_lists.pools import ONE_LETTER, Pool, is_wildcard, members
from assocmeasures.text import expressions
from plain import ROOT, by

ROWS = [["w1", "w2", "f"], ["a", "b", 3], ["a", "c", 2]]


def workbook(name, cells=(), options=None):
    with xlsxwriter.Workbook(name, options) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row)
        for address in cells:
            sheet.write(address, cells[address])
    return name


def repeated(value, rows):
    return pa.DictionaryArray.from_arrays(pa.repeat(pa.scalar(0, pa.int8()), rows), [value])


@pytest.mark.parametrize(
    ("what", "limits"),
    [
        ("a token", [segments.LONGEST_CHUNK]),
        ("a pattern", [syntax.MOST_TOKENS, syntax._MOST_DEPTH]),
        ("a regular expression", [expressions.LONGEST_EXPRESSION]),
        ("the time", [expressions.SPARE_SECONDS, expressions.CHARACTERS_A_SECOND]),
        ("what an archive", [packing.MOST_EXPANSION, packing.ALWAYS_ALLOWED >> 20]),
        ("archives within", [packing.MOST_LAYERS]),
        ("empty cells", [workbook_size.MOST_EMPTY_CELLS, workbook_size.EMPTY_TO_FILLED]),
        ("XML elements", [xml_text.MOST_DEPTH]),
        ("elements of a page", [html_text.MOST_OPEN]),
        ("one tag", [html_parser.LONGEST_TAG]),
        ("a count", [count_table.LARGEST_COUNT]),
        ("an index", [postings.MOST_POSITIONS]),
        ("a result saved as xlsx", [xlsx_writer.MOST_ROWS, xlsx_writer._MOST_COLUMNS]),
    ],
)
def test_the_manual_gives_the_limits_of_the_source(what, limits):
    manual = (ROOT / "docs/limits.md").read_text(encoding="utf-8")
    [stated] = re.findall(rf"(?m)^\| {what}[^|]*\|(.*)", manual)
    assert re.findall(r"\d+(?:,\d+)*", stated) == [f"{limit:,}" for limit in limits]


UNDER_CAPS = """
import resource
from assocmeasures import *
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
for call in [
    lambda: frequencies(Corpus("same.parquet", text_column="text")),
    lambda: rank("same.xlsx"),
    lambda: rank("far.xlsx"),
    lambda: concordance("t.txt", pattern='"a{100000000}"'),
    lambda: frequencies(Corpus("t.txt", ignore="((a{999}){999}){999}")),
    lambda: frequencies("t.html"),
    lambda: print(len(rank("stray.xlsx")), "rows"),
]:
    try:
        call()
    except AssocError as error:
        print(repr(str(error)))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory.")
def test_refusals_under_a_cap_on_memory_and_time(write):
    write("t.txt", "a b")
    write("t.html", "<span>a b</i>\n" * 50_000)
    same = pa.table({"text": repeated("a " * 5000, 1_000_000)})
    pq.write_table(same, "same.parquet", store_schema=False)
    workbook("same.xlsx", dict.fromkeys((f"A{row}" for row in range(4, 10_000)), "a" * 32_000))
    workbook("far.xlsx", {"XFD1048576": "x"})
    workbook("stray.xlsx", {"XFD1048576": " "})
    done = subprocess.run([sys.executable, "-c", UNDER_CAPS], capture_output=True, text=True)
    expected = [
        "same.parquet expands to more than 500 times its size and to more than 256 MB",
        "same.xlsx expands to more than 500 times",
        "row 1,048,576 and column XFD, with more than 20,000,000 empty cells",
        "more than 100,000 characters",
        "more than 100,000 characters",
        "line 20001: more than 20,000 HTML elements",
        "2 rows",
    ]
    assert done.returncode == 0, done.stderr
    for words, line in zip(expected, done.stdout.splitlines(), strict=True):
        assert words in line


@pytest.mark.parametrize(
    "column",
    [
        pa.array(["a " * 2_000_000]),
        repeated("a " * 100, 20_000),
        pa.repeat("a", 2_000_000),
        pa.array([{"text": "a " * 100}] * 20_000),
        pa.array([["a " * 100] * 2] * 10_000),
    ],
)
def test_each_way_in_which_parquet_expands(write, monkeypatch, column):
    monkeypatch.setattr(packing, "ALWAYS_ALLOWED", 1 << 20)
    pq.write_table(pa.table({"w1": column}), "t.parquet", compression="zstd", store_schema=False)
    with pytest.raises(InputError, match="expands to more than 500 times"):
        rank("t.parquet")


def test_a_repeated_label_and_a_column_that_is_not_read_do_not_count(write, monkeypatch):
    monkeypatch.setattr(packing, "ALWAYS_ALLOWED", 1 << 20)
    columns = {
        "text": repeated("x" * parquet_size.LONGEST_LABEL, 20_000),
        "terms": repeated("y " * 1000, 20_000),
    }
    pq.write_table(pa.table(columns), "t.parquet", store_schema=False)
    assert frequencies(Corpus("t.parquet", text_column="text"))["f"].to_pylist() == [20_000]


def test_a_workbook_that_unpacks_too_far(write, monkeypatch):
    monkeypatch.setattr(packing, "ALWAYS_ALLOWED", 1 << 20)
    with zipfile.ZipFile(workbook("t.xlsx"), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", " " * 10**7)
    with pytest.raises(InputError, match="expands to more than 500 times"):
        rank("t.xlsx")


@pytest.mark.parametrize("has_own_texts", [False, True])
def test_stray_spaces_leave_the_table_as_it_is(write, has_own_texts):
    cells = {"A900": "d", "B900": "e", "C900": 1, "Z5000": " \n", "XFD1048576": "\xa0"}
    result = rank(workbook("t.xlsx", cells, {"constant_memory": has_own_texts}))
    counts = {pair: row["f"] for pair, row in by(result, "w1", "w2").items()}
    assert counts == {("a", "b"): 3, ("a", "c"): 2, ("d", "e"): 1}


@pytest.mark.parametrize(
    ("expression", "is_allowed"),
    [
        ("a{100000}", True),
        ("a{100001}", False),
        ("a{0,100000000}", True),
        (r"a\{100001}[a{100001}]", True),
        ("(?x)a{100 001,}", False),
        ("([)]{1000}){1000}", False),
        ("(" * 30 + "ab" + ")+" * 30, False),
        ("(" + "|".join(["word"] * 5000) + ")+", True),
    ],
    ids=range(8),
)
def test_the_length_of_an_expression(expression, is_allowed):
    assert (expressions.why_too_long(expression) is None) == is_allowed


def test_an_expression_that_is_a_little_slow_on_many_words(write, monkeypatch):
    monkeypatch.setattr(expressions, "SPARE_SECONDS", 0.1)
    path = write("t.txt", "".join(f"{'a' * 22}x{number}x\n" for number in range(500)))
    with pytest.raises(UsageError, match=r"The limit is 0\.1 seconds"):
        frequencies(Corpus(path, ignore=r"(a|aa)+\d$"))
    with pytest.raises(AssocError, match=r"The limit is 0\.1 seconds"):
        concordance(path, pattern=r'"(a|aa)+\d"')


def test_a_page_may_have_as_many_open_elements_as_the_limit(write):
    page = write("t.html", "<b>a " * html_text.MOST_OPEN)
    assert frequencies(page)["f"].to_pylist() == [html_text.MOST_OPEN]


def test_many_wildcards_match_as_each_does_alone():
    words = ["".join(letters) for letters in product("ab.σς", repeat=4)]
    typed = {"".join(signs) for signs in product(["a", ".", "σ", "*", ONE_LETTER], repeat=4)}
    pools = [Pool((entry,)) for entry in sorted(typed) if is_wildcard(entry)]
    for pool, ids in zip(pools, members(pools, pa.array(words)), strict=True):
        shell_form = pool.label.replace("σ", "[σς]")
        assert [words[i] for i in ids] == fnmatch.filter(words, shell_form)


def ods_with_a_far_cell(text, columns):
    def row(*cells, before=""):
        filled = (
            '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        )
        return f"<table:table-row>{before}{''.join(map(filled.format, cells))}</table:table-row>"

    rows = row("w1", "w2", "f") + row("a", "b", "3")
    rows += (
        '<table:table-row table:number-rows-repeated="999997"><table:table-cell/></table:table-row>'
    )
    rows += row(text, before=f'<table:table-cell table:number-columns-repeated="{columns - 1}"/>')
    with zipfile.ZipFile("t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{rows}</table:table>')
    return "t.ods"


@pytest.mark.usefixtures("write")
def test_a_far_cell_of_an_ods_file():
    # The library itself gives up on so many cells, so only a trimmed sheet can be read.
    assert rank(ods_with_a_far_cell("<text:s/>", 1000))["f"].to_pylist() == [3]
    with pytest.raises(InputError, match="row 1,000,000 and column AA, with more than 20,000,000"):
        rank(ods_with_a_far_cell("x", 27))


def xlsb_with_a_far_cell(row, column):
    """The records are those of Microsoft's specification MS-XLSB."""

    def record(kind, data=b""):
        number = [kind] if kind < 128 else [kind % 128 + 128, kind // 128]
        return bytes([*number, len(data)]) + data

    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    def cells(row, *texts, first=0):
        own = (record(6, struct.pack("<II", i, 0) + wide(t)) for i, t in enumerate(texts, first))
        return record(0, struct.pack("<I13x", row)) + b"".join(own)

    rows = (
        cells(0, "w1", "w2", "f") + cells(1, "a", "b", "3") + cells(row - 1, " ", first=column - 1)
    )
    sheet = record(148, struct.pack("<4I", 0, 1, 0, 2)) + record(145) + rows + record(146)
    book = record(156, bytes(8) + wide("r1") + wide("S")) + record(144) + record(132)
    with zipfile.ZipFile("t.xlsb", "w") as archive:
        archive.writestr("xl/workbook.bin", book)
        archive.writestr("xl/worksheets/sheet1.bin", sheet)
        link = '<Relationships><Relationship Id="{}" Type="{}" Target="{}"/></Relationships>'
        kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/"
        for part, name, kind, target in (
            ("_rels/.rels", "r0", "officeDocument", "xl/workbook.bin"),
            ("xl/_rels/workbook.bin.rels", "r1", "worksheet", "worksheets/sheet1.bin"),
        ):
            archive.writestr(part, link.format(name, kinds + kind, target))
    return "t.xlsb"


@pytest.mark.usefixtures("write")
def test_a_far_cell_of_an_xlsb_file():
    assert rank(xlsb_with_a_far_cell(1000, 27))["f"].to_pylist() == [3]
    with pytest.raises(InputError, match="row 1,000,000 and column AA, with more than 20,000,000"):
        rank(xlsb_with_a_far_cell(1_000_000, 27))
