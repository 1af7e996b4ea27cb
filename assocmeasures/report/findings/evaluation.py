"""The findings of `evaluate`."""

from typing import TYPE_CHECKING, Any

import pyarrow as pa

from assocmeasures.jobs.evaluation.sketch import Sketch
from assocmeasures.report.findings import methods
from assocmeasures.report.findings.base import Findings, in_words
from assocmeasures.report.findings.scales import Scale, column_label

if TYPE_CHECKING:
    from assocmeasures.report.figures.canvas import Canvas


class EvaluationFindings(Findings):
    def __init__(self, result: pa.Table) -> None:
        super().__init__(result)
        self._is_yes_no = "ap" in result.column_names
        self._metric = "ap" if self._is_yes_no else "r"

    def lacking(self) -> str:
        return self._absent_column("measure", "n") or (
            "the column ap or r" if self._absent_column(self._metric) else ""
        )

    def _scales(self) -> list[Scale]:
        return list(map(Scale.named, self.settings["measure"]))

    def title(self) -> str:
        return f"Scores of {self.settings['table']} against {self.settings['gold']}"

    def summary(self) -> list[str]:
        scale = (
            "Average precision is 1 if all true items come first."
            if self._is_yes_no
            else "A correlation is 1 for perfect agreement, and 0 for none."
        )
        return [scale, *map(self._sentence, self.result.to_pylist())]

    def _sentence(self, row: dict[str, Any]) -> str:
        start = f"Over {row['n']:,} rows, {row['measure']} has"
        if row[self._metric] is None:
            return f"{start} too few different scores to be judged."
        if self._is_yes_no:
            rate = row.get("base_rate")
            chance = "" if rate is None else f", where chance gives about {rate:.2f}"
            return f"{start} an average precision of {row['ap']:.2f}{chance}."
        weighted = row.get("weighted_r")
        more = "" if weighted is None else f", or {weighted:.2f} if uncertain scores count less"
        return f"{start} a correlation of {row['r']:.2f} with the gold standard{more}."

    def methods(self) -> list[str]:
        compared = [*self.settings["measure"], *self.settings["score"]]
        metric = "Pearson's and Spearman's correlations"
        if self._is_yes_no:
            metric = "average precision, with tied scores as one step"
        elif self.settings["se"]:
            metric += ", and by Pearson's with weights 1 / SE²"
        return [
            f"We compared {in_words(compared)} in {self.settings['table']} "
            f"with the gold standard {self.settings['gold']} by {metric}.",
            *methods.measures(self._scales()),
            *methods.smoothing(self.settings, self._scales()),
            *methods.selection(self.settings),
            *super().methods(),
        ]

    def draw(self, canvas: "Canvas") -> None:
        from assocmeasures.report.figures import agreement

        ranked = self.result.sort_by([(self._metric, "descending")]).to_pylist()
        judged = {row["measure"]: row for row in ranked if row[self._metric] is not None}
        rows = [judged[name] for name in canvas.some(list(judged), "measures")]
        if not rows:
            canvas.nothing()
        elif not (sketch := Sketch.of(self.result)):
            label = "average precision" if self._is_yes_no else "correlation"
            agreement.metric_bars(canvas, rows, self._metric, label)
        else:
            rows = [row | sketch.measures[row["measure"]] for row in rows]
            if self._is_yes_no:
                agreement.precision_curves(canvas, rows, self.settings["gold"])
            else:
                agreement.regressions(canvas, rows, sketch.gold_label, self._labels(sketch))

    def _labels(self, sketch: Sketch) -> dict[str, str]:
        """Only beside counts is a column named bias known to hold our measure."""
        labels = {n: column_label(n) if sketch.has_counts else n for n in sketch.measures}
        return labels | {scale.name: scale.label for scale in self._scales()}
