"""Knows the files that are not text by their first bytes, and what to do about each."""

import re

from assocmeasures.base.errors import InputError

START_BYTES = 512

_SAVE = "save it as plain text (.txt) first"
_UNPACK = "unpack it first, or pack its text files as zip"
_AS_TABLE = "name its column of texts with --text-column"
PDF = ("a PDF", "extract its text first, as with pdftotext")
WORD = ("a Word document", _SAVE)
WORKBOOK = ("an Excel workbook", _AS_TABLE)
OLD_OFFICE = ("an old Word or Excel file", "save it as plain text, CSV or xlsx first")
OPEN_DOCUMENT = ("an OpenDocument file", "save it as plain text or CSV first")
_KINDS = [
    (rb"\s{0,8}%PDF-\d", *PDF),
    (rb"\{\\rtf\d", "an RTF document", _SAVE),
    (rb"\xd0\xcf\x11\xe0", *OLD_OFFICE),
    (rb"PAR1\x15", "a Parquet table", _AS_TABLE),
    (
        rb"\x89PNG|\xff\xd8\xff[\xdb\xe0-\xee]|GIF8[79]a",
        "an image",
        "leave it out, or run OCR on it",
    ),
    (rb"(?s:.{257})ustar(?:\0|  \0)", "a tar archive", _UNPACK),
    (rb"7z\xbc\xaf|Rar!\x1a", "a 7z or RAR archive", _UNPACK),
    (
        rb"SQLite format 3\0|ARROW1\0|\$FL[23]@|<stata_dta>|RD[XA][23]\n",
        "another program's data",
        "export its text as CSV first",
    ),
]
_MARKS = re.compile(b"|".join(b"(%b)" % mark for mark, _, _ in _KINDS))
_DOCUMENTS = {
    "word/document.xml": WORD,
    "word/document2.xml": WORD,  # As Word for the web names it.
    "xl/workbook.xml": WORKBOOK,
    "xl/workbook.bin": WORKBOOK,
    "[Content_Types].xml": ("an Office document", _SAVE),
    "META-INF/container.xml": ("an e-book", _SAVE),
    "META-INF/manifest.xml": OPEN_DOCUMENT,
}

Kind = tuple[str, str]
"""What a file is, and the remedy."""


def kind_by_start(start: bytes) -> Kind | None:
    found = _MARKS.match(start)
    return _KINDS[found.lastindex - 1][1:] if found and found.lastindex else None


def kind_by_members(names: list[str]) -> Kind | None:
    """Many documents are zip archives."""
    return next((kind for member, kind in _DOCUMENTS.items() if member in names), None)


def refusal(name: str, kind: Kind) -> InputError:
    return InputError(f"{name} is {kind[0]}, not plain text: {kind[1]}.")
