"""Scales and ticks, and the colours of the two sides."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, LogLocator, MaxNLocator, NullLocator

from assocmeasures.base.arrays import Bools, Floats, Ints
from assocmeasures.engine.corrections import LEVEL
from assocmeasures.report.figures.canvas import BLUE, GREY, INK, RED, Canvas
from assocmeasures.report.findings.scored import Scored

_COLOURS = to_rgba_array([GREY, RED, BLUE])


def _tick(value: float, _: float) -> str:
    return f"{value:,.7g}".replace("-", "−")


def _axis(panel: Axes, name: str) -> Axis:
    return panel.xaxis if name == "x" else panel.yaxis


def _most_ticks(panel: Axes) -> int:
    return 8 if len(panel.figure.axes) == 1 else 6


def linear(panel: Axes, name: str) -> None:
    _axis(panel, name).set_major_locator(MaxNLocator(_most_ticks(panel), steps=[1, 2, 5, 10]))


def logarithmic(panel: Axes, name: str, values: Floats) -> str:
    """Near 0 it is linear, if the values reach there. Gives the words for the axis's label."""
    values, axis = values[np.isfinite(values)], _axis(panel, name)
    set_scale = panel.set_xscale if name == "x" else panel.set_yscale
    if len(values) and values.min() > 0:
        set_scale("log")
        steps = (1, 2, 5) if values.max() < 200 * values.min() else (1,)
        axis.set_major_locator(LogLocator(subs=steps, numticks=_most_ticks(panel)))
    else:
        set_scale("symlog", linthresh=1)
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(_tick)
    return ", log scale"


def _root(values: Floats) -> Floats:
    return np.copysign(np.sqrt(np.abs(values)), values)


def square_root(panel: Axes, name: str, values: Floats) -> str:
    """A log scale would crowd the top rows, which are the ones to be named."""
    set_scale = panel.set_xscale if name == "x" else panel.set_yscale
    set_scale("function", functions=(_root, lambda roots: roots * np.abs(roots)))
    ticks, gap = [0.0], np.ptp(_root(np.r_[values, 0])) / (12 if name == "y" else 7)
    for tick in np.outer(10.0 ** np.arange(30), [1, 2, 5]).flat:
        if tick**0.5 - ticks[-1] ** 0.5 > gap:
            ticks.append(tick)
    _axis(panel, name).set_major_locator(FixedLocator([-tick for tick in ticks[1:]] + ticks))
    _axis(panel, name).set_major_formatter(_tick)
    return ", square-root scale"


def fitting(panel: Axes, name: str, values: Floats, is_ratio: bool = False) -> str:
    """Linear, unless they are ratios or a few values would flatten all others."""
    if is_ratio:
        return logarithmic(panel, name, values)
    sizes = np.abs(values := values[np.isfinite(values)])
    if len(sizes) and sizes.max() > 20 * max(np.median(sizes), 1):
        return square_root(panel, name, values)
    linear(panel, name)
    if sizes.max(initial=0) >= 1000:
        _axis(panel, name).set_major_formatter(_tick)
    return ""


def rule(panel: Axes, name: str, at: float | None, style: str = "-") -> None:
    if at is not None:
        line = panel.axvline if name == "x" else panel.axhline
        line(at, color=INK, linewidth=0.6, linestyle=style, zorder=1.5)


def pinned(canvas: Canvas, values: Floats, note: str, *others: Floats) -> Floats:
    """The values, with infinities just beyond all finite ones."""
    if not np.isinf(values).any():
        return values
    if note not in canvas.notes:
        canvas.notes.append(note)
    finite = (every := np.concatenate([values, *others]))[np.isfinite(every)]
    low, high = finite.min(initial=0), finite.max(initial=0)
    margin = 0.1 * (high - low) or 1
    return np.clip(values, low - margin, high + margin)


def is_open(ends: Floats, is_ratio: bool) -> Bools:
    """Whether the ends of intervals lie off any scale."""
    return np.isinf(ends) | (is_ratio & (ends == 0))


def closed(ends: Floats, reach: Floats, is_ratio: bool) -> Floats:
    """The ends of intervals, with the open ones just beyond all other values of `reach`."""
    reach = np.append(reach[~is_open(reach, is_ratio) & ~np.isnan(reach)], float(is_ratio))
    if is_ratio:
        with np.errstate(divide="ignore"):
            return np.exp(closed(np.log(ends), np.log(reach), False))
    margin = 0.1 * np.ptp(reach) or 1
    return np.clip(ends, reach.min() - margin, reach.max() + margin)


def colours(findings: Scored, rows: Ints) -> Floats:
    """By side, and grey where chance could explain a row."""
    if not findings.sides:
        return _COLOURS[np.full(len(rows), -1)]
    sides = np.nan_to_num(findings.leaning[rows]).astype(int)
    return _COLOURS[np.where(findings.is_doubtful[rows], 0, sides)]


def side_legend(canvas: Canvas, findings: Scored, rows: Ints, marker: str) -> None:
    if not findings.sides:
        return
    first, second = findings.sides
    doubt = f"not significant ({findings.q_words} > {LEVEL})"
    if findings.q is not None and (is_untested := np.isnan(findings.q[rows])).any():
        is_all = is_untested.sum() == findings.is_doubtful[rows].sum()
        doubt = "not tested" if is_all else "not significant, or not tested"
    named = [(BLUE, second), (GREY, doubt), (RED, first)]
    if not findings.is_doubtful[rows].any():
        del named[1]
    if len(sides := np.unique(findings.leaning[rows])) == 1 and sides[0]:
        del named[0 if sides[0] > 0 else -1]
    entries: list[tuple[Artist, str]] = [
        (Line2D([], [], color=colour, marker=marker, linestyle=""), name) for colour, name in named
    ]
    canvas.legend(entries)


def scored_groups(canvas: Canvas, findings: Scored) -> dict[str, Ints]:
    """The scored rows of each group that gets a panel."""
    groups = {name: rows[findings.is_scored[rows]] for name, rows in findings.groups.items()}
    filled = [name for name, rows in groups.items() if len(rows)]
    if not filled:
        canvas.nothing()
    return dict(zip(canvas.some(filled, "groups"), map(groups.__getitem__, filled), strict=False))
