"""The figure of biases in groups of texts that were tested against one group."""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.lines import Line2D

from assocmeasures.base.arrays import Ints
from assocmeasures.engine.corrections import LEVEL
from assocmeasures.report.figures import axes
from assocmeasures.report.figures.canvas import GREY, INK, PALETTE, Canvas, short

if TYPE_CHECKING:
    from assocmeasures.report.findings.contrast import ContrastFindings

_ROW_INCHES = 0.16
_DIFFERENT = PALETTE[2]
"""Red and blue stand for the two groups of words in other figures."""


def _shown(findings: "ContrastFindings", groups: dict[str, Ints]) -> dict[str, Ints]:
    """The rows with the smallest p, in the order of their differences."""
    difference, p = findings.numbers("difference"), findings.numbers("p_difference")
    most = 40 if len(groups) == 1 else 20 if len(groups) <= 4 else 10
    chosen = {
        name: rows[np.argsort(p[rows], kind="stable")[:most]] for name, rows in groups.items()
    }
    return {n: rows[np.argsort(-difference[rows], kind="stable")] for n, rows in chosen.items()}


def against_one_group(canvas: Canvas, findings: "ContrastFindings") -> None:
    """A line for each target, from its score in that group to its score in another."""
    baseline, scale = findings.settings["against"], findings.compared_scale
    assert scale
    score, q = findings.numbers(scale.name), findings.numbers("q_difference")
    with np.errstate(invalid="ignore"):
        before = score - findings.numbers("difference")
    groups = {name: rows[np.isfinite(before[rows])] for name, rows in findings.groups.items()}
    if not (names := canvas.some([name for name, rows in groups.items() if len(rows)], "groups")):
        canvas.nothing(
            f"No target has a finite score both in {short(baseline)} and in another group."
        )
        return
    shown = _shown(findings, {name: groups[name] for name in names})
    most = max(3, *map(len, shown.values()))
    titles = [f"{name} against {baseline}" for name in shown]
    panels = canvas.panels(titles, most * _ROW_INCHES + 0.45, sharex=True)
    for panel, rows in zip(panels, shown.values(), strict=True):
        places = np.arange(len(rows))
        colours = np.where(q[rows] <= LEVEL, _DIFFERENT, GREY).tolist()
        panel.hlines(places, before[rows], score[rows], colors=colours, linewidth=1.4)
        panel.scatter(before[rows], places, 20, "white", edgecolors=INK, lw=0.7, zorder=3)
        panel.scatter(score[rows], places, 22, colours, zorder=4)
        canvas.name_rows(panel, [short(name, 24) for name in findings.names(rows)])
        panel.set_ylim((most if len(panels) > 1 else len(rows)) - 0.3, -0.7)
        panel.tick_params("y", length=0)
        panel.tick_params(labelbottom=True)
        panel.spines["left"].set_visible(False)
        panel.grid(axis="y")
        axes.rule(panel, "x", 0)
    axes.linear(panels[0], "x")
    canvas.label(scale.label)
    own = f"in {short(names[0], 14)}" if len(names) == 1 else "in the group"
    marks = [
        ("white", INK, f"in {baseline}"),
        (_DIFFERENT, _DIFFERENT, f"{own}: differs significantly"),
        (GREY, GREY, f"{own}: no significant difference"),
    ]
    canvas.legend(
        [
            (Line2D([], [], marker="o", ls="", mfc=fill, mec=edge), name)
            for fill, edge, name in marks
        ]
    )
    canvas.notes += [
        findings.direction(),
        f"A difference is significant where its {findings.q_words} is at most {LEVEL}.",
        findings.trust(),
    ]
    if any(len(shown[name]) < len(groups[name]) for name in names):
        canvas.notes.append("Of the rows in the result, those that differ most clearly are shown.")
