"""How well scores agree with a gold standard."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from assocmeasures.report.figures import axes
from assocmeasures.report.figures.canvas import BLUE, INK, PALETTE, RED, Canvas, short
from assocmeasures.report.figures.clouds import MANY
from assocmeasures.report.figures.naming import name_points

Legend = list[tuple[Artist, str]]
Row = dict[str, Any]
"""A row of the result, with what its sketch has for that measure."""

_DASHES = ("-", "--", "-.", (0, (1, 1)), (0, (6, 1)))


def metric_bars(canvas: Canvas, rows: list[Row], metric: str, label: str) -> None:
    [panel] = canvas.panels([""], 0.2 * len(rows) + 0.3)
    panel.barh(range(len(rows)), [row[metric] for row in rows], 0.72, color=BLUE)
    canvas.name_rows(panel, [short(row["measure"]) for row in rows])
    panel.invert_yaxis()
    canvas.label(label)


def precision_curves(canvas: Canvas, rows: list[Row], gold: str) -> None:
    [panel], legend = canvas.panels([""], 3.3), Legend()
    for row, colour, dashes in zip(rows, cycle(PALETTE), cycle(_DASHES)):
        [line] = panel.plot(row["x"], row["y"], color=colour, linestyle=dashes, linewidth=1.3)
        legend.append((line, f"{short(row['measure'])} (AP {row['ap']:.2f})"))
    chance = max(rows, key=lambda row: row["n"])["y"][-1]  # The precision of the whole list.
    legend.append((panel.axhline(chance, color=INK, linewidth=0.6), f"chance ({chance:.2f})"))
    scale = axes.logarithmic(panel, "x", np.array([1.0, rows[0]["n"]]))
    canvas.label(f"length of the list (rows){scale}", "precision (share of true items)")
    panel.yaxis.set_major_formatter(PercentFormatter(1))
    panel.set_ylim(0, 1.02)
    panel.grid()
    canvas.legend(legend)
    canvas.notes.append(f"AP is average precision. The gold standard is {short(gold, 70)}.")


def _regression(panel: Axes, row: Row) -> Legend:
    x, y, many = np.array(row["x"]), np.array(row["y"]), row["n"] > MANY
    look = {"color": BLUE, "rasterized": many, "zorder": 1.8}
    panel.scatter(x, y, 3 if many else 14, alpha=0.35 if many else 0.9, lw=0, **look)
    legend: Legend = [(panel.plot(*row["line"], color=INK, linestyle="--")[0], "least squares")]
    weighted = ""
    if row.get("weighted_r") is not None:
        if many:  # A few vast errors would flatten all points.
            panel.set_ylim(panel.get_ylim())
        panel.vlines(x, y - row["se"], y + row["se"], lw=0.6, alpha=0.1 if many else 0.5, **look)
        legend.append((panel.plot(*row["weighted_line"], color=RED)[0], "weighted by 1 / SE²"))
        weighted = f", weighted r = {row['weighted_r']:.2f}"
    panel.set_title(f"r = {row['r']:.2f}{weighted}, n = {row['n']:,}", size=8)
    return legend


def regressions(canvas: Canvas, rows: list[Row], gold: str, labels: Mapping[str, str]) -> None:
    """`labels` has the measures' names with their units."""
    panels = canvas.panels([""] * len(rows), 3.6 if len(rows) == 1 else 2.5, sharex=True)
    canvas.label(f"{gold} (gold standard)")
    legend = Legend()
    for panel, row in zip(panels, rows, strict=True):
        legend = max(legend, _regression(panel, row), key=len)
        panel.set_ylabel(short(labels[row["measure"]], 40))
    canvas.legend(legend)
    if len(legend) > 1:
        canvas.notes.append("Bars are ± 1 standard error (SE).")
    if len((first := rows[0])["x"]) < first["n"]:
        canvas.notes.append(f"{len(first['x']):,} rows are drawn, and the lines are fitted to all.")
    canvas.settle()
    if len(rows) == 1 and "names" in first:
        points = np.column_stack([first["x"], first["y"]])
        se = first.get("se", np.zeros(len(points)))
        bars = points + np.multiply.outer(np.outer(np.linspace(-1, 1, 30), se), [0, 1])
        name_points(canvas, panels[0], points, first["names"], bars.reshape(-1, 2))
