"""Turns findings into a figure, or into the bytes of a file, with no display."""

import io
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from threading import Lock
from typing import Any

import matplotlib
import numpy as np
from matplotlib.figure import Figure

from assocmeasures.base.errors import AssocError, UsageError
from assocmeasures.base.messages import listed, warn
from assocmeasures.report.figures.canvas import Canvas
from assocmeasures.report.findings.base import Findings

_UNDATED: dict[str, Any] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}
_WRITING = Lock()


def _canvas(findings: Findings) -> Canvas:
    if not findings.has_figure:
        raise UsageError(findings.why_no_figure())
    with _failing_in_words():
        findings.draw(canvas := Canvas())
        canvas.settle()
    if canvas.missing:
        warn(
            f"No installed font has {listed(sorted(canvas.missing), 5)}, so the figure shows boxes "
            "for them: install a font for that script, such as one of the Noto family."
        )
    return canvas


@contextmanager
def _failing_in_words() -> Iterator[None]:
    try:
        with np.errstate(all="ignore"):  # Of empty and infinite ranges.
            yield
    except Exception as error:
        raise AssocError(
            f"The result is complete, but its figure could not be drawn ({error!r})."
        ) from error


@contextmanager
def _setting(name: Any, value: object) -> Iterator[None]:
    """For what matplotlib's writers take as no argument, and read only from its globals."""
    with _WRITING:
        before, matplotlib.rcParams[name] = matplotlib.rcParams[name], value
        try:
            yield
        finally:
            matplotlib.rcParams[name] = before


def drawn(findings: Findings) -> Figure:
    return _canvas(findings).figure


def rendered(findings: Findings, kind: str) -> bytes:
    """`kind` is png, svg or pdf. The same drawing gives the same bytes."""
    canvas, file = _canvas(findings), io.BytesIO()
    fixed: dict[str, AbstractContextManager[None]] = {
        "png": nullcontext(),
        "svg": _setting("svg.hashsalt", "assocmeasures"),
        # Journals want TrueType (42), but not every installed font can be embedded as that.
        "pdf": _setting("pdf.fonttype", 3 if canvas.fonts else 42),
    }
    with _failing_in_words(), fixed[kind]:
        canvas.figure.savefig(file, format=kind, dpi="figure", metadata=_UNDATED[kind])
    return file.getvalue()
