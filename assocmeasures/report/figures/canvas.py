"""What all figures share: size, style, panels, a legend above and a note below."""

import math
import textwrap
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import Any

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from rich.cells import cell_len, set_cell_size

from assocmeasures.base.messages import printable
from assocmeasures.report.figures.fonts import FONT

# Okabe and Ito's colours, which colour-blind readers tell apart.
PALETTE = BLUE, RED, *_ = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"
GREY, INK = "#A6A6A6", "#333333"
WIDTH = 6.5
"""Inches: the text of a page."""
MOST_PANELS = 12

_NOTE_POINTS, _NOTE_CHARACTERS = 7, 120
_STYLE = {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.labelsize": 9,
    "figure.labelsize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "grid.color": "#EBEBEB",
    "grid.linewidth": 0.5,
    "legend.frameon": False,
    "legend.handletextpad": 0.4,
    "date.converter": "concise",
    "text.parse_math": False,  # A label may hold dollar signs.
    "text.hinting": "none",  # So that text has the same width in every format.
    "figure.dpi": 300,
    "svg.hashsalt": "assocmeasures",
}


def styled(fonts: list[str]) -> AbstractContextManager[None]:
    # Journals want TrueType (42), but not every installed font can be embedded as that.
    style = _STYLE | {"font.family": [FONT, *fonts], "pdf.fonttype": 3 if fonts else 42}
    return matplotlib.style.context(["default", style])


def short(label: str, width: int = 30) -> str:
    """One line that is no wider than so many letters. Its two ends tell more than its start."""
    label = printable(" ".join(label.split())).encode(errors="backslashreplace").decode()
    if cell_len(label) <= width:
        return label
    end = set_cell_size(label[::-1], width // 3)[::-1]
    return f"{set_cell_size(label, width - 1 - width // 3)}…{end}"


class Canvas:
    def __init__(self) -> None:
        self.figure = Figure((WIDTH, 1.5), layout="constrained")
        FigureCanvasAgg(self.figure)
        self.notes: list[str] = []
        self._panels: list[Axes] = []

    def some(self, names: Sequence[str], noun: str, most: int = MOST_PANELS) -> Sequence[str]:
        if len(names) > most:
            self.notes.append(f"The first {most} of {len(names):,} {noun} are shown.")
        return names[:most]

    def panels(
        self, titles: Sequence[str], height: float, columns: int = 2, **sharing: Any
    ) -> list[Axes]:
        """A grid, each row of which is so many inches high."""
        columns = min(columns, len(titles))
        rows = math.ceil(len(titles) / columns)
        self.figure.set_figheight(rows * height + 0.6)
        grid = list(self.figure.subplots(rows, columns, squeeze=False, **sharing).flat)
        for place in range(len(titles), len(grid)):
            grid[place].remove()
            grid[place - columns].tick_params(labelbottom=True)
        self._panels = grid[: len(titles)]
        for panel, title in zip(self._panels, titles, strict=True):
            panel.set_title(short(title, 66 // columns))
        return self._panels

    def label(self, x: str, y: str = "") -> None:
        if len(self._panels) == 1:
            self._panels[0].set(xlabel=short(x, 80), ylabel=short(y, 64))
        else:
            self.figure.supxlabel(short(x, 80))
            self.figure.supylabel(short(y, 64))

    def legend(self, entries: Sequence[tuple[Artist, str]]) -> None:
        if entries:
            handles, names = [handle for handle, _ in entries], [short(n, 48) for _, n in entries]
            in_one_row = sum(cell_len(name) + 7 for name in names) < 105
            columns = len(names) if in_one_row else max(100 // (max(map(cell_len, names)) + 7), 2)
            self.figure.legend(handles, names, loc="outside upper center", ncols=columns)
            self._grow(0.18 * math.ceil(len(names) / columns))

    def nothing(self) -> None:
        self.figure.text(0.5, 0.5, "No row has a score to draw.", ha="center")

    def settle(self) -> None:
        """Add the notes, and fix the layout, so that labels can then be placed by their size."""
        lines = textwrap.wrap(" ".join(self.notes), _NOTE_CHARACTERS)
        self._grow(room := len(lines) * _NOTE_POINTS * 1.35 / 72 + 0.08)
        share = room / self.figure.get_figheight()
        self.figure.set_layout_engine("constrained", rect=(0, share, 1, 1 - share))
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        for text in self.figure.texts:  # The layout places shared labels as if there were no notes.
            text.set_y(share + text.get_position()[1] * (1 - share))
        top = share * (1 - 0.04 / room)
        self.figure.text(0.01, top, "\n".join(lines), size=_NOTE_POINTS, color=INK, va="top")

    def text(self) -> str:
        return "".join(text.get_text() for text in self.figure.findobj(Text))

    def _grow(self, inches: float) -> None:
        self.figure.set_figheight(self.figure.get_figheight() + inches)
