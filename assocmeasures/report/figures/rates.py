"""Figures of frequencies: the commonest words, or some words through the groups."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes

from assocmeasures.base.arrays import Floats
from assocmeasures.report.figures import axes
from assocmeasures.report.figures.canvas import BLUE, PALETTE, Canvas, short
from assocmeasures.report.figures.trends import dates_of, time_axis

if TYPE_CHECKING:
    from assocmeasures.report.findings.frequencies import FrequencyFindings

_MOST_BARS, _BAR_INCHES = 30, 0.17
_MARKERS = "osD^vP"


def _label(findings: "FrequencyFindings") -> str:
    return "occurrences per million words" if findings.has_rates else "occurrences"


def _panels(canvas: Canvas, titles: list[str], bars: int) -> list[Axes]:
    return canvas.panels(titles, max(bars, 3) * _BAR_INCHES + 0.45, sharex=True)


def _bars(canvas: Canvas, panel: Axes, names: list[str], values: Floats, room: int) -> None:
    panel.barh(range(len(names)), values, 0.72, color=BLUE)
    canvas.name_rows(panel, [short(name, 26) for name in names])
    panel.set_ylim(room - 0.3, -0.7)
    panel.tick_params("y", length=0)
    panel.tick_params(labelbottom=True)
    panel.grid(axis="x")
    axes.linear(panel, "x")


def commonest(canvas: Canvas, findings: "FrequencyFindings") -> None:
    """A panel for each group, with a bar for each of its first rows."""
    groups = list(canvas.some(list(findings.groups), "groups"))
    shown = [findings.groups[name][: _MOST_BARS if len(groups) <= 2 else 8] for name in groups]
    room = max(map(len, shown))
    for panel, rows in zip(panels := _panels(canvas, groups, room), shown, strict=True):
        words = findings.result["word"].take(rows).to_pylist()
        _bars(canvas, panel, words, findings.values[rows], room)
    panels[0].set_xlim(left=0)
    canvas.label(_label(findings))
    if sum(map(len, shown)) < len(findings.result):
        whose = " of each group" if len(groups) > 1 else ""
        canvas.notes.append(f"Of {len(findings.result):,} rows, the commonest{whose} are shown.")


def through_groups(canvas: Canvas, findings: "FrequencyFindings") -> None:
    """A line for each word if the groups are dates, and else a panel with a bar for each group."""
    groups = list(findings.listed_groups)
    if (dates := dates_of(groups)) is None:
        words = list(canvas.some(findings.commonest, "words"))
        groups = list(canvas.some(groups, "groups", 2 * _MOST_BARS))
        for panel, word in zip(panels := _panels(canvas, words, len(groups)), words, strict=True):
            _bars(canvas, panel, groups, findings.through_groups(word)[: len(groups)], len(groups))
        panels[0].set_xlim(left=0)
        canvas.label(_label(findings))
        return
    [panel], order, lines = canvas.panels([""], 3), np.argsort(dates), []
    words = list(canvas.some(findings.commonest, "words", len(PALETTE)))
    for word, colour, marker in zip(words, PALETTE, _MARKERS, strict=False):
        rates = findings.through_groups(word)[order]
        lines += panel.plot(
            dates[order], rates, f"{marker}-", c=colour, ms=3, lw=1.2, clip_on=False
        )
    panel.set_ylim(bottom=0)
    panel.grid(axis="y")
    canvas.label(time_axis(panel, dates[order], findings.by or ""), _label(findings))
    canvas.legend(list(zip(lines, words, strict=True)))
