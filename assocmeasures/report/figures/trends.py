"""A line through time for each target, with its band."""

import re
from contextlib import suppress
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from assocmeasures.base.arrays import Bools, to_numpy
from assocmeasures.report.figures import axes
from assocmeasures.report.figures.canvas import BLUE, INK, Canvas, short
from assocmeasures.report.findings.scored import Scored


def dates_of(groups: list[str]) -> NDArray[Any] | None:
    """If there are several groups, and all are years or dates such as 1957-03-09."""
    if len(groups) > 1 and all(re.fullmatch(r"\d{3,4}", group) for group in groups):
        return np.array(groups, int)
    if len(groups) > 1 and all(re.fullmatch(r"\d{4}(-\d\d){1,2}", group) for group in groups):
        with suppress(ValueError):
            return np.array(groups, "datetime64[D]")
    return None


def time_axis(panel: Axes, dates: NDArray[Any], by: str, ticks: int = 9) -> str:
    """Sets at most so many ticks for rising dates, and gives the label of the axis."""
    time = panel.xaxis
    if dates.dtype.kind == "i":
        time.set_major_locator(MaxNLocator(ticks, steps=[1, 2, 5, 10], integer=True))
    else:
        time.set_major_locator(locator := AutoDateLocator(minticks=2, maxticks=ticks))  # type: ignore[no-untyped-call]
        time.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    if dates.dtype.kind == "i" and np.ptp(dates) < ticks * np.diff(dates).min():
        panel.set_xticks(dates)  # 1952 is no decade.
    return re.sub(r"(?i).*:(year|decade|month)$", r"\1", by)


def trends(
    canvas: Canvas, findings: Scored, dates: NDArray[Any], is_marked: Bools | None = None
) -> None:
    """An empty or infinite score leaves a gap. A row that `is_marked` gets a ring."""
    words, is_finite = to_numpy(findings.result["word"]), np.isfinite(findings.score)
    if not (every := sorted(set(words[is_finite]))):
        canvas.nothing()
        return
    targets, scale = canvas.some(every, "targets"), findings.scale
    dates, places = np.unique(dates, return_inverse=True)
    period = np.zeros(len(words), int)
    for place, rows in zip(places, findings.groups.values(), strict=True):
        period[rows] = place
    height, columns = (3, 1) if len(targets) == 1 else (2.1, 2) if len(targets) < 5 else (1.6, 3)
    panels = canvas.panels(targets, height, columns, sharex=True, sharey=True)
    shown, is_ratio = np.isin(words, targets) & is_finite, scale.neutral == 1
    reach = np.concatenate([own[shown] for own in (findings.score, *(findings.interval or ()))])
    ends = [axes.closed(end, reach, is_ratio) for end in findings.interval or ()]
    for panel, target in zip(panels, targets, strict=True):
        rows = np.flatnonzero((words == target) & is_finite)
        score, low, high = series = np.full((3, len(dates)), np.nan)
        for line, values in zip(series, (findings.score, *ends), strict=False):
            line[period[rows]] = values[rows]
        panel.fill_between(dates, low, high, color=BLUE, alpha=0.18, linewidth=0)
        # A band has no width at a period that stands alone.
        beside = np.pad(np.isfinite(low), 1)
        alone = ~beside[:-2] & ~beside[2:]
        panel.vlines(dates[alone], low[alone], high[alone], color=BLUE, alpha=0.3, linewidth=3)
        for end, place, marker in zip(findings.interval or (), ends, "v^", strict=False):
            open_ = rows[axes.is_open(end[rows], is_ratio)]
            panel.scatter(dates[period[open_]], place[open_], 14, BLUE, marker=marker, alpha=0.5)
        panel.plot(dates, score, "o-", color=BLUE, markersize=3, linewidth=1.2)
        if is_marked is not None:
            marked = rows[is_marked[rows]]
            panel.plot(dates[period[marked]], findings.score[marked], "o", mfc="none", mec=INK)
        axes.rule(panel, "y", scale.neutral)
    x = time_axis(panels[0], dates, findings.settings["by"], {1: 9, 2: 6, 3: 4}[columns])
    y = axes.fitting(panels[0], "y", findings.score, scale.neutral == 1)
    canvas.label(x, scale.label + y)
    if findings.sides and scale.neutral is not None:
        above, below = (short(side, 50) for side in findings.sides)
        canvas.notes.append(f"Above {scale.neutral:g} is {above}, below it {below}.")
    if findings.interval:
        canvas.notes += [f"Bands are {findings.interval_name}.", findings.trust()]
    if axes.is_open(reach, is_ratio).any():
        canvas.notes.append("An arrow marks an interval that has no end on that side.")
    if not is_finite.all():
        canvas.notes.append("A target has no point where it has no finite score.")
