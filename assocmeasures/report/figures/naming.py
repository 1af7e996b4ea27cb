"""Writes names beside points, where they cover no other name, named point or line."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from assocmeasures.base.arrays import Bools, Floats
from assocmeasures.report.figures.canvas import INK, Canvas, short

_TURNS = np.radians(np.arange(0, 360, 15))
_GAPS = np.array([3.5, 8, 13, 19, 26, 34, 44])
"""In points, from a point to its name."""
_APART = 4
"""A reader cannot tell nearer points apart, so only the first is named."""


def _overlap(boxes: Floats, others: Floats) -> Bools:
    """For each box and each other one. A box is its lower left and its upper right corner."""
    meet = (boxes[:, None, 0] < others[:, 1]) & (boxes[:, None, 1] > others[:, 0])
    return meet[..., 0] & meet[..., 1]


def _boxes(centres: Floats, half: Floats | float) -> Floats:
    return np.stack([centres - half, centres + half], axis=1)


def _along(start: Floats, ends: Floats, count: int = 24) -> Floats:
    """Points on the line to each end."""
    return start + np.linspace(0, 1, count)[:, None] * (ends[:, None] - start)


def name_points(
    canvas: Canvas, panel: Axes, points: Floats, names: Sequence[str], cloud: Floats
) -> list[int]:
    """Each name in turn takes its best free place, off `cloud` if it can. Gives those with room."""
    point, inverse = panel.figure.dpi / 72, panel.transData.inverted()
    spots, cloud = panel.transData.transform(points), panel.transData.transform(cloud)
    cloud = _boxes(cloud[:: len(cloud) // 3000 + 1], point)
    taken, marks, named = np.empty((0, 2, 2)), _boxes(spots, 2 * point), list[int]()
    lines = [line.get_transform().transform(line.get_xydata()) for line in panel.lines]
    fixed = np.concatenate([marks, *(_boxes(_along(a[0], a[1:], 200)[0], 0) for a in lines)])
    gaps = np.repeat(_GAPS, len(_TURNS))
    ways = np.tile(np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]), (len(_GAPS), 1))
    (left, bottom), (right, top) = panel.bbox.get_points()
    for i, (spot, name) in enumerate(zip(spots, names, strict=True)):
        distances = np.hypot(*(spots - spot).T) / point
        if (distances[named] < _APART).any():
            continue
        text = panel.text(0, 0, short(name), size=7, ha="center", va="center", zorder=5)
        canvas.letter(text)
        half = (point * np.array([3, 1]) + text.get_window_extent().size) / 2
        ends = spot + ways * gaps[:, None] * point
        centres = ends + half * np.clip(ways * [4, 1.5], -1, 1)
        boxes, paths = _boxes(centres, half), _along(spot, ends)
        others = marks[distances >= _APART]
        crosses = _overlap(_boxes(paths.reshape(-1, 2), point / 2), np.r_[taken, others])
        free = (
            ((boxes[:, 0] >= (left, bottom)) & (boxes[:, 1] <= (right, top))).all(axis=1)
            & ~_overlap(boxes, np.r_[taken, fixed]).any(axis=1)
            & ~crosses.reshape(len(ends), -1).any(axis=1)
        )
        if not free.any():
            text.remove()
            continue
        # Without a leader, a name that touches another point would seem to be that point's.
        doubtful = _overlap(_boxes(centres, half + 2.5 * point), others).any(axis=1)
        covered = _overlap(boxes, cloud).sum(axis=1)
        cost = gaps + 10 * np.log1p(covered) + 3 * np.abs(ways[:, 1]) + 12 * doubtful
        best = np.where(free, cost, np.inf).argmin()
        text.set_position(tuple(inverse.transform(centres[best])))
        taken, named = np.r_[taken, boxes[[best]]], [*named, i]
        if gaps[best] > _GAPS[0]:
            x, y = inverse.transform([spot, ends[best]]).T
            panel.add_artist(Line2D(x, y, color=INK, linewidth=0.35, zorder=2.5))
            taken = np.r_[taken, _boxes(paths[best], point / 2)]
    return named
