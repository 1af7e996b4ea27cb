"""Turns a drawing into the bytes of a file, with no display."""

import io
import logging
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from assocmeasures.base.errors import AssocError
from assocmeasures.base.messages import listed, warn

if TYPE_CHECKING:
    from assocmeasures.report.figures.canvas import Canvas

_UNDATED: dict[str, Any] = {"png": {}, "svg": {"Date": None}, "pdf": {"CreationDate": None}}


def _attempt(draw: Callable[["Canvas"], None], kind: str, fonts: list[str]) -> tuple[bytes, str]:
    """The file, and all text in it."""
    from assocmeasures.report.figures.canvas import Canvas, styled

    with styled(fonts), warnings.catch_warnings():
        for category in (UserWarning, RuntimeWarning):  # Of missing glyphs and empty ranges.
            warnings.simplefilter("ignore", category)
        draw(canvas := Canvas())
        canvas.figure.savefig(file := io.BytesIO(), format=kind, metadata=_UNDATED[kind])
        return file.getvalue(), canvas.text()


def _rendered(draw: Callable[["Canvas"], None], kind: str) -> tuple[bytes, list[str]]:
    from assocmeasures.report.figures.fonts import fonts_for

    # Which labels a figure shows is known only once it is drawn.
    data, text = _attempt(draw, kind, [])
    fonts, missing = fonts_for(text)
    return _attempt(draw, kind, fonts)[0] if fonts else data, missing


def rendered(draw: Callable[["Canvas"], None], kind: str) -> bytes:
    """`kind` is png, svg or pdf. The same drawing gives the same bytes."""
    for library in ("matplotlib", "fontTools"):  # They log each font that they pass over.
        logging.getLogger(library).setLevel(logging.ERROR)
    try:
        data, missing = _rendered(draw, kind)
    except Exception as error:
        raise AssocError(
            f"The result is complete, but its figure could not be drawn ({error!r})."
        ) from error
    if missing:
        warn(
            f"No installed font has {listed(missing, 5)}, so the figure shows boxes for them: "
            "install a font for that script, such as one of the Noto family."
        )
    return data
