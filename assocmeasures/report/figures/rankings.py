"""Figures with a line of their own for each row: forest plots and bars."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba_array

from assocmeasures.base.arrays import Floats, Ints
from assocmeasures.base.messages import listed
from assocmeasures.report.figures import axes
from assocmeasures.report.figures.canvas import INK, Canvas, short
from assocmeasures.report.findings.base import ends
from assocmeasures.report.findings.scored import Scored

Names = Callable[[Ints], list[str]]

_MOST_ROWS, _ROW_INCHES = 50, 0.15


def _panels(
    canvas: Canvas, findings: Scored, shown: dict[str, Ints], names: Names, both: bool
) -> dict[Axes, Ints]:
    """With the rows named down the side, and what they show in the legend and the notes."""
    most = max(3, *map(len, shown.values()))
    panels = canvas.panels(
        list(shown), most * _ROW_INCHES + (0.45 if len(shown) > 1 else 0), sharex=True
    )
    for panel, rows in zip(panels, shown.values(), strict=True):
        labels = [short(name, 30 if len(panels) == 1 else 20) for name in names(rows)]
        canvas.name_rows(panel, labels)
        panel.set_ylim((most if len(panels) > 1 else len(rows)) - 0.3, -0.7)
        panel.tick_params("y", length=0)
        panel.tick_params(labelbottom=True)
        panel.spines["left"].set_visible(False)
        axes.rule(panel, "x", findings.scale.neutral)
    rows = np.concatenate(list(shown.values()))
    if len(rows) < (total := int(findings.is_scored.sum())):
        end = "at the low end" if findings.settings["side"] == "low" else "at the top"
        which = "at the two ends" if both else end
        groups = " of each group" if len(panels) > 1 else ""
        canvas.notes.append(f"Of {total:,} rows, those {which}{groups} are shown.")
    return dict(zip(panels, shown.values(), strict=True))


def _scores(canvas: Canvas, findings: Scored, panels: dict[Axes, Ints], colour: bool) -> Floats:
    """Draws the intervals and the infinities, and gives each shown row's place on the axis."""
    rows, interval = np.concatenate(list(panels.values())), findings.interval
    limits = [limit[rows] for limit in interval or ()]
    score = findings.score.copy()
    score[rows] = axes.pinned(canvas, score[rows], "An ∞ marks an infinite score.", *limits)
    reach, is_ratio = np.concatenate([score[rows], *limits]), findings.scale.neutral == 1
    for panel, some in panels.items():
        if interval:
            ink = axes.colours(findings, some) if colour else to_rgba_array([INK] * len(some))
            own = [limit[some] for limit in interval]
            low, high = (axes.closed(end, reach, is_ratio) for end in own)
            panel.hlines(
                range(len(some)), low, high, colors=ink.tolist(), linewidth=1.2 if colour else 0.7
            )
            for end, x_end, marker in zip(own, (low, high), "<>", strict=True):
                open_ = np.flatnonzero(axes.is_open(end, is_ratio))
                panel.scatter(x_end[open_], open_, 14, ink[open_], marker=marker, zorder=2)
        for place in np.flatnonzero(np.isinf(findings.score[some])).tolist():
            x = score[some[place]]
            panel.text(x, place, "  ∞  ", ha="left" if x > 0 else "right", va="center", size=8)
    if has_lines := (~np.isnan(limits)).any():
        canvas.notes.append(f"Lines are {findings.interval_name}.")
    if np.any(axes.is_open(np.array(limits), is_ratio)):
        canvas.notes.append("An arrow marks an interval that has no end on that side.")
    if has_lines or (findings.sides and findings.is_doubtful[rows].any()):
        canvas.notes.append(findings.trust())
    return score


def _scale(findings: Scored, panels: dict[Axes, Ints], score: Floats) -> str:
    """The label of the axis. Lengths are compared by eye, so only a ratio gets a log scale."""
    first, rows = next(iter(panels)), np.concatenate(list(panels.values()))
    if findings.scale.neutral == 1:
        reach = [values[rows] for values in (score, *(findings.interval or ()))]
        return findings.scale.label + axes.logarithmic(first, "x", np.append(reach, 1))
    axes.linear(first, "x")
    return findings.scale.label


def forest(canvas: Canvas, findings: Scored) -> None:
    if not (groups := axes.scored_groups(canvas, findings)):
        return
    count = _MOST_ROWS // (2 if len(groups) <= 2 else 5)
    shown = {name: ends(rows, count, both=True) for name, rows in groups.items()}
    panels = _panels(canvas, findings, shown, findings.names, both=True)
    score = _scores(canvas, findings, panels, colour=True)
    canvas.label(_scale(findings, panels, score))
    for panel, rows in panels.items():
        panel.scatter(score[rows], range(len(rows)), 18, axes.colours(findings, rows), zorder=3)
        panel.grid(axis="y")
    if len(empty := np.flatnonzero(~findings.is_scored)):
        names = listed(list(dict.fromkeys(map(short, findings.names(empty)))), 15)
        where = " in some groups" if len(findings.groups) > 1 else ""
        canvas.notes.append(f"No score{where}: {names}.")
    axes.side_legend(canvas, findings, np.concatenate(list(shown.values())), "o")


def _top(findings: Scored, rows: Ints, count: int) -> Ints:
    if findings.sides:
        first, second = findings.each_side(rows)
        if len(both := np.r_[first[:count], second[:count][::-1]]):
            return both
    return ends(rows, count if findings.has_two_ends else 2 * count, findings.has_two_ends)


def bars(canvas: Canvas, findings: Scored, names: Names, of_what: str = "") -> None:
    if not (groups := axes.scored_groups(canvas, findings)):
        return
    count = 5 if len(groups) > 2 else _MOST_ROWS // 2 if findings.settings["top"] else 15
    shown = {name: _top(findings, rows, count) for name, rows in groups.items()}
    panels = _panels(canvas, findings, shown, names, findings.has_two_ends)
    score, base = _scores(canvas, findings, panels, colour=False), findings.scale.neutral or 0
    canvas.label(_scale(findings, panels, score) + of_what)
    for panel, rows in panels.items():
        colours = axes.colours(findings, rows)
        panel.barh(range(len(rows)), score[rows] - base, 0.72, base, color=colours, zorder=1)
        panel.grid(axis="both" if findings.sides else "x")
    axes.side_legend(canvas, findings, np.concatenate(list(shown.values())), "s")
