"""Writes a result as a table, a report or a figure."""

import os
from collections.abc import Sequence
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import pyarrow as pa

from assocmeasures.base import messages
from assocmeasures.base.errors import AssocError, UsageError
from assocmeasures.report.figures import need_matplotlib
from assocmeasures.report.findings.finding import checked_result, findings_of
from assocmeasures.report.places import (
    FIGURE_FORMATS,
    Format,
    as_path,
    check_place,
    format_of,
    opened,
)
from assocmeasures.report.released import up_to_date
from assocmeasures.tables.results.record import settings_of, shareable
from assocmeasures.tables.results.writers import WRITERS

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from assocmeasures.corpus.corpus import CorpusLike

_INPUTS = ("table", "gold", "vectors", "corpus", "target", "reference", "frequencies")
_WITH_PATHS = ("tsv", "csv")
"""These keep a column of files as they were typed, so that a script can open the files."""


def plot(result: pa.Table) -> "Figure":
    """The figure of a result, as `--plot` draws it. This needs the extra plot."""
    need_matplotlib("plot()")
    from assocmeasures.report.figures.rendering import drawn

    return drawn(findings_of(shareable(up_to_date(checked_result(result)))))


def save(
    result: pa.Table,
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    examples: "CorpusLike | None" = None,
    reference_examples: "CorpusLike | None" = None,
    force: bool = False,
) -> None:
    """Write a result, whole or not at all, in the format that the ending of `path` names.

    `.html` gives the report, and `.png`, `.svg` and `.pdf` the figure. A report, and the column
    `example`, quote the corpus `examples`, and for keywords also `reference_examples`. A file that
    holds something other than a result is replaced only with `force`.
    """
    result, path = up_to_date(checked_result(result)), as_path(path)
    kind = format or format_of(path, "format=", FIGURE_FORMATS)
    if kind not in (kinds := (*get_args(Format), *FIGURE_FORMATS)):
        raise UsageError(f"format takes {', '.join(kinds)}, not {kind!r}.")
    corpora = [corpus for corpus in (examples, reference_examples) if corpus is not None]
    if corpora and kind in FIGURE_FORMATS:
        raise UsageError("A figure quotes no lines: save to report.html, or leave out examples.")
    if isinstance(examples, bool) or (corpora and examples is None):
        raise UsageError("examples takes the corpus that the result was made from.")
    if kind in FIGURE_FORMATS:
        need_matplotlib("A figure")
    check_place(path, "save()")
    if not force and path.is_file() and path.stat().st_size:
        _refuse_loss(result, path)
    with messages.new_call():
        if corpora:
            from assocmeasures.report.findings.examples import with_examples

            result = with_examples(result, corpora, is_optional=kind == "html")
        write(result, path, kind, "save()", corpora)


def _refuse_loss(result: pa.Table, path: Path) -> None:
    """A result knows the names of its inputs, but not their folders."""
    from assocmeasures.report.own_results import is_our_result

    inputs = [settings_of(result).get(role) for role in _INPUTS]
    if path.name in (own["name"] if isinstance(own, dict) else own for own in inputs):
        cause = "has the name of an input of this result"
    elif not is_our_result(path, result.column_names):
        cause = "does not look like a result"
    else:
        return
    raise UsageError(
        f"{path} {cause}, and save() would replace it. "
        "Give a new name, or add force=True to replace the file."
    )


def write(
    result: pa.Table, path: Path | None, kind: str, flag: str, corpora: "Sequence[CorpusLike]" = ()
) -> None:
    """To a place that has been checked, or to standard output. A report quotes the `corpora`."""
    if kind not in _WITH_PATHS:
        result = shareable(result)
    if kind == "xlsx" and path:
        _rescue_from_excel(result, path, flag)
    with opened(path, flag) as file:
        if kind in FIGURE_FORMATS:
            from assocmeasures.report.figures.rendering import rendered

            file.write(rendered(findings_of(result), kind))
        elif kind == "html":
            from assocmeasures.report.page.building import page

            file.write(page(findings_of(result), corpora).encode(errors="backslashreplace"))
        elif kind == "xlsx":
            from assocmeasures.report.about import about
            from assocmeasures.tables.results.xlsx_writer import write_xlsx

            write_xlsx(result, file, about(findings_of(result)))
        else:
            WRITERS[kind](result, file)


def _rescue_from_excel(result: pa.Table, path: Path, flag: str) -> None:
    """A result too large for a sheet is an error, but the work that it took is kept."""
    from assocmeasures.tables.results.xlsx_writer import why_too_large

    if (reason := why_too_large(result)) and (os.path.isfile(path) or not os.path.exists(path)):
        names = chain([f"{path.stem}.csv"], (f"{path.stem}-{n}.csv" for n in count(2)))
        spare = next(p for p in map(path.with_name, names) if p != path and not os.path.lexists(p))
        write(result, spare, "csv", flag)
        raise AssocError(f"{path} was not written, but all rows are in {spare}. {reason}")
