"""The findings of `evaluate`."""

from typing import TYPE_CHECKING, Any

import pyarrow as pa

from assocmeasures.engine.options import Scoring
from assocmeasures.engine.scorer import chosen_scorers
from assocmeasures.jobs.evaluation.job import Evaluation
from assocmeasures.report.findings import methods
from assocmeasures.report.findings.base import Findings, in_words
from assocmeasures.report.findings.scales import Scale, column_label

if TYPE_CHECKING:
    from assocmeasures.report.figures.canvas import Canvas


class EvaluationFindings(Findings):
    has_figure = True

    def __init__(self, result: pa.Table, evaluation: Evaluation) -> None:
        super().__init__(result)
        self._evaluation, self._is_yes_no = evaluation, evaluation.gold.is_yes_no

    def _scales(self) -> list[Scale]:
        names = self.settings["measure"]
        return list(map(Scale.of, chosen_scorers(Scoring(names)))) if names else []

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
        if row["ap" if self._is_yes_no else "r"] is None:
            return f"{start} too few different scores to be judged."
        if self._is_yes_no:
            chance = f"where chance gives about {row['base_rate']:.2f}"
            return f"{start} an average precision of {row['ap']:.2f}, {chance}."
        weighted = row.get("weighted_r")
        more = "" if weighted is None else f", or {weighted:.2f} if uncertain scores count less"
        return f"{start} a correlation of {row['r']:.2f} with the gold standard{more}."

    def methods(self) -> list[str]:
        metric = "Pearson's and Spearman's correlations"
        if self._is_yes_no:
            metric = "average precision, with tied scores as one step"
        elif self._evaluation.se:
            metric += ", and by Pearson's with weights 1 / SE²"
        return [
            f"We compared {in_words(list(self._evaluation.scores))} in {self.settings['table']} "
            f"with the gold standard {self.settings['gold']} by {metric}.",
            *methods.measures(self._scales()),
            *methods.smoothing(self.settings, self._scales()),
            *methods.selection(self.settings),
            *super().methods(),
        ]

    def draw(self, canvas: "Canvas") -> None:
        from assocmeasures.report.figures.agreement import precision_curves, regressions

        if self._is_yes_no:
            precision_curves(canvas, self._evaluation)
        else:
            # Only beside counts is a column named bias known to hold our measure.
            label = column_label if self._evaluation.has_counts else str
            labels = {name: label(name) for name in self._evaluation.scores}
            labels |= {scale.name: scale.label for scale in self._scales()}
            regressions(canvas, self._evaluation, labels)
