"""What all figures share: size, style, panels, a legend above and a note below."""

import io
import math
import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from rich.cells import cell_len, set_cell_size

from assocmeasures.base.messages import printable
from assocmeasures.report.figures.fonts import FONT, fonts_for

# Okabe and Ito's colours, which colour-blind readers tell apart.
PALETTE = BLUE, RED, *_ = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9"
GREY, INK = "#A6A6A6", "#333333"
WIDTH = 6.5
"""Inches: the text of a page."""
MOST_PANELS = 12

_NOTE_POINTS, _NOTE_CHARACTERS = 7, 120
_POINTS, _LABEL_POINTS = 8, 9


class _Figure(Figure):
    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """A notebook draws a plain figure only once pyplot has been used."""
        self.savefig(file := io.BytesIO(), format="png", dpi=200)
        return file.getvalue(), {"width": round(100 * self.get_figwidth())}


def _style(panel: Axes) -> None:
    panel.spines[["top", "right"]].set_visible(False)
    panel.spines[:].set_linewidth(0.6)
    panel.set_axisbelow(True)
    panel.tick_params(labelsize=_POINTS, grid_color="#EBEBEB", grid_linewidth=0.5)
    for axis in (panel.xaxis, panel.yaxis):
        axis.label.set_fontsize(_LABEL_POINTS)
        axis.get_offset_text().set_fontsize(_POINTS)


def short(label: str, width: int = 30) -> str:
    """One line that is no wider than so many letters. Its two ends tell more than its start."""
    label = printable(" ".join(label.split())).encode(errors="backslashreplace").decode()
    if cell_len(label) <= width:
        return label
    end = set_cell_size(label[::-1], width // 3)[::-1]
    return f"{set_cell_size(label, width - 1 - width // 3)}…{end}"


class Canvas:
    """A figure in the making. Its style is set on each part, and never in matplotlib's globals."""

    def __init__(self) -> None:
        self.figure = _Figure((WIDTH, 1.5), dpi=300, layout="constrained")
        FigureCanvasAgg(self.figure)
        self.notes: list[str] = []
        self.fonts: list[str] = []
        self.missing: set[str] = set()
        self._panels: list[Axes] = []
        self._is_settled = False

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
            _style(panel)
            panel.set_title(short(title, 66 // columns), size=_LABEL_POINTS)
        return self._panels

    def label(self, x: str, y: str = "") -> None:
        if len(self._panels) == 1:
            self._panels[0].set(xlabel=short(x, 80), ylabel=short(y, 64))
        else:
            self.figure.supxlabel(short(x, 80), size=_LABEL_POINTS)
            self.figure.supylabel(short(y, 64), size=_LABEL_POINTS)

    def legend(self, entries: Sequence[tuple[Artist, str]]) -> None:
        if entries:
            handles, names = [handle for handle, _ in entries], [short(n, 48) for _, n in entries]
            in_one_row = sum(cell_len(name) + 7 for name in names) < 105
            columns = len(names) if in_one_row else max(100 // (max(map(cell_len, names)) + 7), 2)
            look = {"fontsize": _POINTS, "frameon": False, "handletextpad": 0.4}
            self.figure.legend(handles, names, loc="outside upper center", ncols=columns, **look)
            self._grow(0.18 * math.ceil(len(names) / columns))

    def colour(self, leaning: float) -> str:
        """Orange above 0, blue below it, and grey for neither."""
        return RED if leaning > 0 else BLUE if leaning < 0 else GREY

    def nothing(self, why: str = "No row has a score to draw.") -> None:
        self.figure.text(0.5, 0.5, why, ha="center", size=_POINTS)

    def settle(self) -> None:
        """Add the notes, and fix the layout, so that labels can then be placed by their size."""
        if self._is_settled:
            return
        self._is_settled = True
        self.letter(*self.figure.findobj(Text))
        lines = textwrap.wrap(" ".join(self.notes), _NOTE_CHARACTERS)
        self._grow(room := len(lines) * _NOTE_POINTS * 1.35 / 72 + 0.08)
        share = room / self.figure.get_figheight()
        self.figure.set_layout_engine("constrained", rect=(0, share, 1, 1 - share))
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        for text in self.figure.texts:  # The layout places shared labels as if there were no notes.
            text.set_y(share + text.get_position()[1] * (1 - share))
        top = share * (1 - 0.04 / room)
        note = "\n".join(lines)
        if note:
            self.letter(self.figure.text(0.01, top, note, size=_NOTE_POINTS, color=INK, va="top"))

    def letter(self, *texts: Text) -> None:
        """Gives texts the fonts that they need, and a box for each character that none has."""
        fonts, missing = fonts_for("".join(text.get_text() for text in texts))
        self.fonts += [font for font in fonts if font not in self.fonts]
        self.missing.update(missing)
        for text in texts:
            # A label may hold dollar signs, which are no formula.
            text.set(fontfamily=[FONT, *self.fonts], parse_math=False, usetex=False)
            text.set_text("".join("□" if c in missing else c for c in text.get_text()))

    def name_rows(self, panel: Axes, names: Sequence[str]) -> None:
        """Down the side. A tick's text is set anew at each drawing, so its boxes must be given."""
        panel.set_yticks(range(len(names)), names)
        self.letter(*(labels := panel.get_yticklabels()))
        panel.set_yticks(range(len(names)), [label.get_text() for label in labels])

    def _grow(self, inches: float) -> None:
        self.figure.set_figheight(self.figure.get_figheight() + inches)
