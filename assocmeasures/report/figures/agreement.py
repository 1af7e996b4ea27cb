"""How well scores agree with a gold standard."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from assocmeasures.base.arrays import Floats
from assocmeasures.jobs.evaluation.job import Evaluation, usable
from assocmeasures.jobs.evaluation.metrics import precisions
from assocmeasures.report.figures import axes
from assocmeasures.report.figures.canvas import BLUE, INK, PALETTE, RED, Canvas, short
from assocmeasures.report.figures.clouds import MANY, thinned
from assocmeasures.report.figures.naming import name_points
from assocmeasures.report.findings.base import label_texts

Legend = list[tuple[Artist, str]]

_MOST_NAMED = 60
_DASHES = ("-", "--", "-.", (0, (1, 1)), (0, (6, 1)))


def _judged(canvas: Canvas, evaluation: Evaluation, metric: str) -> list[dict[str, Any]]:
    """The result's rows that have the metric, best first."""
    rows = {r["measure"]: r for r in evaluation.result.to_pylist() if r[metric] is not None}
    if not rows:
        canvas.nothing()
    return [rows[name] for name in canvas.some(list(rows), "measures")]


def precision_curves(canvas: Canvas, evaluation: Evaluation) -> None:
    if not (rows := _judged(canvas, evaluation, "ap")):
        return
    [panel], gold, legend = canvas.panels([""], 3.3), evaluation.gold, Legend()
    for row, colour, dashes in zip(rows, cycle(PALETTE), cycle(_DASHES)):
        used = usable(scores := evaluation.scores[row["measure"]], gold)
        # The precision of a very short list is noise.
        lengths = np.unique(np.geomspace(10 if row["n"] > 200 else 1, row["n"], 600).round())
        shares = precisions(scores[used], gold.values[used], lengths.astype(int))
        [line] = panel.plot(lengths, shares, color=colour, linestyle=dashes, linewidth=1.3)
        legend.append((line, f"{short(row['measure'])} (AP {row['ap']:.2f})"))
    chance = float(np.nanmean(gold.values))
    legend.append((panel.axhline(chance, color=INK, linewidth=0.6), f"chance ({chance:.2f})"))
    scale = axes.logarithmic(panel, "x", np.array([1.0, rows[0]["n"]]))
    canvas.label(f"length of the list (rows){scale}", "precision (share of true items)")
    panel.yaxis.set_major_formatter(PercentFormatter(1))
    panel.set_ylim(0, 1.02)
    panel.grid()
    canvas.legend(legend)
    canvas.notes.append(f"AP is average precision. The gold standard is {short(gold.name, 70)}.")
    canvas.settle()


def _fit(panel: Axes, x: Floats, y: Floats, weights: Floats | None, **look: Any) -> Artist:
    """The least-squares line. `weights` are those of the residuals, not of their squares."""
    ends = np.array([x.min(), x.max()])
    return panel.plot(ends, np.polynomial.Polynomial.fit(x, y, 1, w=weights)(ends), **look)[0]


def _regression(panel: Axes, evaluation: Evaluation, row: dict[str, Any]) -> Legend:
    used = usable(scores := evaluation.scores[row["measure"]], evaluation.gold)
    x, y, many = evaluation.gold.values[used], scores[used], row["n"] > MANY
    shown = thinned(panel, np.column_stack([x, y]))
    look = {"color": BLUE, "rasterized": many, "zorder": 1.8}
    panel.scatter(x[shown], y[shown], 3 if many else 14, alpha=0.35 if many else 0.9, lw=0, **look)
    legend = [(_fit(panel, x, y, None, color=INK, linestyle="--"), "least squares")]
    if row.get("weighted_r") is not None:
        se = evaluation.se[row["measure"]][used]
        low, high, known = y - se, y + se, np.isfinite(se)
        if many:  # A few vast errors would flatten all points.
            panel.set_ylim(panel.get_ylim())
        panel.vlines(x[shown], low[shown], high[shown], lw=0.6, alpha=0.1 if many else 0.5, **look)
        line = _fit(panel, x[known], y[known], 1 / se[known], color=RED)
        legend.append((line, "weighted by 1 / SE²"))
    return legend


def regressions(canvas: Canvas, evaluation: Evaluation, labels: Mapping[str, str]) -> None:
    """`labels` has the measures' names with their units."""
    if not (rows := _judged(canvas, evaluation, "r")):
        return
    panels = canvas.panels([""] * len(rows), 3.6 if len(rows) == 1 else 2.5, sharex=True)
    canvas.label(f"{evaluation.gold_label} (gold standard)")
    legend = Legend()
    for panel, row in zip(panels, rows, strict=True):
        legend = max(legend, _regression(panel, evaluation, row), key=len)
        weighted = (
            "" if row.get("weighted_r") is None else f", weighted r = {row['weighted_r']:.2f}"
        )
        panel.set_title(f"r = {row['r']:.2f}{weighted}, n = {row['n']:,}", size=8)
        panel.set_ylabel(short(labels[row["measure"]], 40))
    canvas.legend(legend)
    canvas.notes += ["Bars are ± 1 standard error (SE)."] * (len(legend) > 1)
    canvas.settle()
    if len(rows) == 1 and rows[0]["n"] <= _MOST_NAMED and evaluation.labels.num_columns:
        used = usable(scores := evaluation.scores[rows[0]["measure"]], evaluation.gold)
        points = np.column_stack([evaluation.gold.values, scores])[used]
        se = evaluation.se.get(rows[0]["measure"], np.zeros_like(scores))[used]
        bars = points + np.multiply.outer(np.outer(np.linspace(-1, 1, 30), se), [0, 1])
        name_points(
            panels[0], points, label_texts(evaluation.labels.filter(used)), bars.reshape(-1, 2)
        )
