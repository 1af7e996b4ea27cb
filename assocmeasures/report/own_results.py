"""Tells a file that one of our commands wrote from a file of the user's own."""

import mmap
import re
import zipfile
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from assocmeasures import registry

_START_BYTES = 1 << 13
_REPORT_OR_VECTORS = re.compile(
    r"<!DOCTYPE html>\n.*content=\"default-src 'none'; img-src data:; style-src 'sha256-"
    r"|\d+ \d+\n\S+ (?:-?\d\S*\s|.{0,400}[\x00-\x08\ufffd])",
    re.DOTALL,
)
_LISTINGS = [
    {"word", "f", "per_million"},
    {"file", "line", "left", "node", "right"},
    {"measure", "definition"},
    {"measure", "n"},
    {"word", "bias_we"},
    {"plugin", "origin"},
]
_COUNTS = [{"f", "N"}, {"O11", "O22"}, {"f1", "N1"}, {"f_target", "n_target"}, {"f_a", "n_a"}]


def _is_our_header(start: str, columns: Collection[str]) -> bool:
    """Counts alone are an input. With a score beside them, they are a result."""
    if start.startswith(("[\n{", "{")):
        names = set(re.findall(r'"([^"]*)": ', start.removeprefix("[\n").partition("\n")[0]))
    else:
        names = {name.strip(' "') for name in re.split(r"[\t,|]", start.partition("\n")[0])}
    if names - {""} == set(columns) != set() or any(listing <= names for listing in _LISTINGS):
        return True
    scores = {name.partition(":")[0] for name in names} & set(registry.measures().names)
    return bool(scores) and any(counts <= names for counts in _COUNTS)


def _is_figure(path: Path) -> bool:
    """matplotlib signs a PNG and an SVG at the start, and a PDF before its closing index."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return data.find(b"matplotlib.org") >= 0


def is_our_result(path: Path, columns: Collection[str] = ()) -> bool:
    """A table with just these `columns` is an earlier version of what is being saved."""
    import pyarrow as pa
    from pyarrow.parquet import read_schema

    with suppress(OSError, KeyError, zipfile.BadZipFile, pa.ArrowException):
        with path.open("rb") as file:
            start = file.read(_START_BYTES).decode(errors="replace")
        if start.startswith("PAR1"):
            schema = read_schema(path)
            return b"assocmeasures" in (schema.metadata or {}) or schema.names == list(columns)
        if start.startswith(("\ufffdPNG", "%PDF", "<?xml")):
            return _is_figure(path)
        if start.startswith("PK\3\4"):
            with zipfile.ZipFile(path) as workbook, workbook.open("docProps/core.xml") as about:
                # We date every workbook so. Saving it in Excel changes the second date.
                return about.read(_START_BYTES).count(b">2000-01-01T00:00:00Z<") == 2
        return (
            start == "[\n]\n"
            or bool(_REPORT_OR_VECTORS.match(start))
            or _is_our_header(start, columns)
        )
    return False
