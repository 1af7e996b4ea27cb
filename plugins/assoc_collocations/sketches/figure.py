"""The figures of a sketch: a panel of bars for each relation."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator

from assocmeasures.base import Ints
from assocmeasures.report import BLUE, RED, Canvas, Scored, short

_ROW_INCHES = 0.15


def _panels(canvas: Canvas, findings: Scored, lists: dict[str, Ints], shared: bool) -> list[Axes]:
    most = max(3, *map(len, lists.values()))
    panels = canvas.panels(list(lists), most * _ROW_INCHES + 0.5, sharex=shared)
    for panel, (heading, rows) in zip(panels, lists.items(), strict=True):
        panel.set_title(short(heading, 48), size=8)
        canvas.name_rows(panel, [short(name, 20) for name in findings.names(rows)])
        panel.set_ylim(most - 0.3, -0.7)
        panel.tick_params("y", length=0)
        panel.tick_params(labelbottom=True)
        panel.grid(axis="x")
    return panels


def draw_scores(canvas: Canvas, findings: Scored, lists: dict[str, Ints]) -> None:
    for panel, rows in zip(_panels(canvas, findings, lists, True), lists.values(), strict=True):
        scores = findings.score[rows]
        lengths = np.where(np.isfinite(scores), scores, 0)
        bars = panel.barh(range(len(rows)), lengths, 0.72, color=BLUE)
        counts = [
            f"{f:,.0f}" if np.isfinite(score) else f"{f:,.0f} (no finite score)"
            for f, score in zip(findings.frequency[rows], scores, strict=True)
        ]
        panel.bar_label(bars, counts, padding=2, size=7)
        panel.margins(x=0.12)
    canvas.label(findings.scale.label)
    canvas.notes.append("The number after a bar says how often the pair occurs.")


def draw_counts(canvas: Canvas, findings: Scored, lists: dict[str, Ints]) -> None:
    """Of two words, one to each side."""
    words, f, other = findings.settings["words"], findings.frequency, findings.numbers("f_other")
    is_first = np.array(findings.result["w1"].to_pylist()) == words[0]
    first, second = np.where(is_first, f, other), np.where(is_first, other, f)
    for panel, rows in zip(_panels(canvas, findings, lists, False), lists.values(), strict=True):
        panel.barh(range(len(rows)), -first[rows], 0.72, color=BLUE)
        panel.barh(range(len(rows)), second[rows], 0.72, color=RED)
        reach = 1.05 * max(first[rows].max(), second[rows].max())
        panel.set_xlim(-reach, reach)
        panel.xaxis.set_major_locator(MaxNLocator(6, integer=True, symmetric=True))
        panel.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{abs(x):,.0f}"))
    canvas.label("how often the pair occurs")
    canvas.legend([(Patch(color=BLUE), f"with {words[0]}"), (Patch(color=RED), f"with {words[1]}")])
