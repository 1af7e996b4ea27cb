"""Figures with a point for every row, and the top rows named."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes

from assocmeasures.base.arrays import Floats, Ints
from assocmeasures.engine.corrections import LEVEL
from assocmeasures.report.figures import axes
from assocmeasures.report.figures.canvas import INK, Canvas, short
from assocmeasures.report.figures.naming import name_points
from assocmeasures.report.findings.scored import Scored

MANY = 1000
"""More points than this become a picture within an SVG or a PDF, which keeps it small."""

_CELLS, _STRIPS = 600, 12
_INFINITE = "Triangles stand for infinite scores."


def thinned(panel: Axes, points: Floats) -> Ints:
    """One point for each cell of a fine grid: the others would be hidden under it."""
    if len(points) <= MANY:
        return np.arange(len(points))
    scaled = panel.transScale.transform(points)
    x, y = ((v - v.min()) / (np.ptp(v) or 1) * (_CELLS - 1) for v in scaled.T)
    holder = np.full((_CELLS, _CELLS), -1)
    holder[x.astype(int), y.astype(int)] = np.arange(len(points))
    return np.sort(holder[holder >= 0])


def _panels(canvas: Canvas, groups: dict[str, Ints]) -> list[Axes]:
    return canvas.panels(list(groups), 3.9 if len(groups) == 1 else 2.4, sharex=True, sharey=True)


def _peaks(panel: Axes, points: Floats) -> Ints:
    """The highest point of each upright strip. Top rows alone often lie in one corner."""
    x = panel.transScale.transform(points)[:, 0]
    strips = np.digitize(x, np.linspace(x.min(), x.max(), _STRIPS, endpoint=False))
    heights = (np.where(strips == strip, points[:, 1], -np.inf) for strip in np.unique(strips))
    return np.array([height.argmax() for height in heights])


def _to_name(findings: Scored, panel: Axes, rows: Ints, points: Floats) -> Ints:
    if findings.sides and not findings.is_doubtful[rows].all():
        rows = rows[~findings.is_doubtful[rows]]
    is_alone, both = len(panel.figure.axes) == 1, findings.has_two_ends
    top = findings.top(rows, (14 if is_alone else 6) // (2 if both else 1), both)
    peaks = rows[_peaks(panel, points[rows])] if is_alone else top
    return np.r_[top, np.setdiff1d(peaks, top)]


def _scatter(
    canvas: Canvas,
    findings: Scored,
    panels: dict[Axes, Ints],
    points: Floats,
    beyond: Ints,
    to_name: Callable[[Scored, Axes, Ints, Floats], Ints] = _to_name,
) -> None:
    """`beyond` are the rows that lie off the scale."""
    markers = np.full(len(points), "o")
    markers[beyond] = np.where(points[beyond, 1] < 0, "v", "^")
    shown = {panel: rows[thinned(panel, points[rows])] for panel, rows in panels.items()}
    for panel, rows in shown.items():
        many = len(panels[panel]) > MANY
        for marker in "o^v":
            some = rows[markers[rows] == marker]
            # Pale and opaque, so that a name can be read on the densest cloud.
            (x, y), pale = points[some].T, 0.5 + axes.colours(findings, some)[:, :3] / 2
            panel.scatter(x, y, 3 if many else 10, pale, marker=marker, lw=0, rasterized=many)
        panel.margins(0.08, 0.06)
    rows = np.concatenate(list(panels.values()))
    size = findings.size(findings.noun if len(panels) == 1 else "row", len(rows))
    canvas.notes.insert(0, f"{size}. Top rows and outliers are named where there is room.")
    axes.side_legend(canvas, findings, rows, "o")
    canvas.settle()
    for panel, rows in panels.items():
        panel.autoscale(False)
        named = to_name(findings, panel, rows, points)
        named = named[
            name_points(canvas, panel, points[named], findings.names(named), points[shown[panel]])
        ]
        for row, colour in zip(named, axes.colours(findings, named), strict=True):
            panel.plot(*points[row], markers[row], color=colour, ms=3.6, mec=INK, mew=0.5, zorder=3)


def by_frequency(canvas: Canvas, findings: Scored) -> None:
    if not (groups := axes.scored_groups(canvas, findings)):
        return
    panels = dict(zip(_panels(canvas, groups), groups.values(), strict=True))
    scale, score = findings.scale, axes.pinned(canvas, findings.score, _INFINITE)
    first = next(iter(panels))
    x = axes.logarithmic(first, "x", findings.frequency)
    y = axes.fitting(first, "y", score, scale.neutral == 1)
    canvas.label(f"frequency (occurrences){x}", scale.label + y)
    if scale.neutral is not None and np.nanmin(score) < scale.neutral:
        for panel in panels:
            axes.rule(panel, "y", scale.neutral)
    points = np.column_stack([findings.frequency, score])
    _scatter(canvas, findings, panels, points, np.flatnonzero(np.isinf(findings.score)))


def _strongest(findings: Scored, panel: Axes, rows: Ints, points: Floats) -> Ints:
    """Of each side in turn, significant or not."""
    count = 16 if len(panel.figure.axes) == 1 else 5
    sides = [own[:count] for own in findings.each_side(rows)]
    ranks = np.concatenate([np.arange(len(own)) for own in sides])
    return np.concatenate(sides)[np.argsort(ranks, kind="stable")]


def rate_against_rate(canvas: Canvas, findings: Scored, names: tuple[str, str], unit: str) -> None:
    """For small samples, where few tests pass. A square-root scale has a place for a rate of 0."""
    if not (groups := axes.scored_groups(canvas, findings)):
        return
    height = 5.2 if len(groups) == 1 else 2.9
    grid = canvas.panels(list(groups), height, sharex=True, sharey=True)
    f1, n1, f2, n2 = map(findings.numbers, findings.sample_counts)
    points = 1000 * np.column_stack([f2 / n2, f1 / n1])
    shown = points[np.concatenate(list(groups.values()))].ravel()
    for name in "xy":
        axes.square_root(grid[0], name, shown)
    # The margins leave room for the names of the words that one side lacks.
    low, high = -shown.max() * 0.07**2, shown.max() * 1.15
    grid[0].set(xlim=(low, high), ylim=(low, high))
    for panel in grid:
        panel.plot([0, high], [0, high], color=INK, linewidth=0.6, zorder=1.5)
    canvas.label(*(f"in {short(name, 34)}, per 1,000 {unit}" for name in names[::-1]))
    canvas.notes.append("Both axes have a square-root scale. The line marks equal rates.")
    if findings.q is not None:
        canvas.notes.append(findings.trust())
    panels = dict(zip(grid, groups.values(), strict=True))
    _scatter(canvas, findings, panels, points, np.empty(0, int), _strongest)


def volcano(canvas: Canvas, findings: Scored) -> None:
    """Score against adjusted p. A row without one, as for an infinite score, lies at the bottom."""
    assert findings.q is not None
    if not (groups := axes.scored_groups(canvas, findings)):
        return
    panels = dict(zip(_panels(canvas, groups), groups.values(), strict=True))
    with np.errstate(divide="ignore"):
        height = -np.log10(np.nan_to_num(findings.q, nan=1))
    beyond = np.flatnonzero(np.isinf(height) | np.isinf(findings.score))
    score = axes.pinned(canvas, findings.score, _INFINITE)
    height = axes.pinned(canvas, height, "Triangles at the top have a p too small to compute.")
    scale, first = findings.scale, next(iter(panels))
    x = axes.fitting(first, "x", score, scale.neutral == 1)
    y = axes.fitting(first, "y", height)
    canvas.label(scale.label + x, f"−log₁₀ {findings.q_words}{y}")
    for panel in panels:
        axes.rule(panel, "x", scale.neutral)
        axes.rule(panel, "y", -np.log10(LEVEL), "--")
    canvas.notes += [f"The dashed line is {findings.q_words} = {LEVEL}.", findings.trust()]
    first.set_ylim(-0.04, max(height.max(), 1.5) * 1.12)
    _scatter(canvas, findings, panels, np.column_stack([score, height]), beyond)
