import datetime

import pytest
import xlsxwriter

from assocmeasures import AssocWarning, InputError, rank
from assocmeasures.files.finding import one_source
from assocmeasures.tables.frequency_lists.reading import is_frequency_list, read_frequency_list
from assocmeasures.tables.opening.workbooks import Sheet, is_workbook
from assocmeasures.tables.word_lists.reading import read_words
from plain import by


@pytest.fixture
def workbook(tmp_path):
    """Writes sheets of rows, from the cell B3 on."""

    def workbook(**sheets):
        with xlsxwriter.Workbook(tmp_path / "t.xlsx", {"default_date_format": "d/m/yy"}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for number, row in enumerate(rows, 2):
                    sheet.write_row(number, 1, row)
        return tmp_path / "t.xlsx"

    return workbook


def test_rows_are_text_under_their_own_numbers(workbook):
    source = one_source(workbook(a=[[" x ", 12, 1.5], [], [True, datetime.date(2024, 3, 1)]]))
    assert is_workbook(source)
    assert [row[:2] for row in Sheet(source).rows(1)] == [
        (3, ["x", "12", "1.5"]),
        (5, ["TRUE", "2024-03-01", ""]),
    ]


def test_a_table_among_other_sheets(workbook):
    rows = [
        ["Pairs"],
        [],
        ["w1", "w2", "f"],
        [1990, "007", 3],
        ["a", 2.5, "1,200"],
        ["Total", "", 1203],
    ]
    path = workbook(notes=[["Read me"]], empty=[], pairs=rows)
    with pytest.warns(AssocWarning, match="Only the sheet 'pairs' .* not 'notes'"):
        result = by(rank(path), "w1", "w2")
    assert {pair: row["f"] for pair, row in result.items()} == {
        ("1990", "007"): 3,
        ("a", "2.5"): 1200,
    }


def test_a_fraction_is_not_taken_for_grouped_digits(workbook):
    with pytest.raises(InputError, match=r"line 5: the value '1\.234'"):
        rank(workbook(a=[["w1", "w2", "f"], ["a", "b", 3], ["a", "c", 1.234]]))


def test_frequency_lists_and_word_lists(workbook):
    source = one_source(workbook(a=[["Word", "Freq", "per million"], ["tea", 10, 500], [7, 1, 50]]))
    found = read_frequency_list(source, "utf-8", "unused")
    assert is_frequency_list(source, "utf-8")
    assert (found.words.to_pylist(), list(found.counts), found.size.tokens) == (
        ["tea", "7"],
        [10, 1],
        20000,
    )
    for rows in ([["WORD"], ["she"], [], ["her"]], [["she", "her"]], [["# A"], ["she"], ["her"]]):
        assert [pool.label for pool in read_words(workbook(a=rows), "utf-8")] == ["she", "her"]


def test_damaged_and_empty_workbooks(workbook):
    path = workbook(a=[])
    with pytest.raises(InputError, match="is empty"):
        rank(path)
    path.write_bytes(path.read_bytes()[:900])
    with pytest.raises(InputError, match="damaged"):
        rank(path)


def test_sheets_with_the_same_columns_leave_a_doubt(workbook):
    header = ["w1", "w2", "f"]
    path = workbook(old=[header, ["a", "b", 3]], new=[["New"], header, ["a", "b", 4]])
    with pytest.raises(InputError, match="'old' has the same columns as 'new'"):
        rank(path)
