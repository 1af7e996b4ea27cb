"""What a measure's numbers mean: their unit, and the score of no association."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from assocmeasures.base.errors import AssocError
from assocmeasures.engine.options import Scoring
from assocmeasures.engine.scorer import Scorer, chosen_scorers
from assocmeasures.jobs.catalogue import definition
from assocmeasures.measures.two_by_two import Tables
from assocmeasures.registry.loading import PROJECT

_INDEPENDENT = Tables([20, 300], [80, 700], [60, 2700], [240, 6300], family_size=1)
_UNITS = {2: "bits", "e": "nats", 10: "log₁₀ units"}
_LOGARITHMS = {2: "log₂", "e": "natural log", 10: "log₁₀"}
_TITLES = {"llr": "log-likelihood", "pmi": "PMI", "log_ratio": "log ratio"}
_QUANTITIES = {
    "frequency": "occurrences",
    "llr": "signed G²",
    "chi2": "signed χ²",
    "fisher": "−log₁₀ p",
    "mutual_information": "bits",
    "percent_diff": "%",
    "bias": "{} of the ratio of rates",
    "log_ratio": "{} of the ratio of rates",
    "lrc": "{} of the ratio of rates",
    "log_odds": "{} of the odds ratio",
}


def _label(name: str, unit: str) -> str:
    title = _TITLES.get(name, name)
    return f"{title} ({unit})" if unit else title


def column_label(name: str) -> str:
    """For a column of a result, which does not tell the base of its logarithms."""
    return _label(name, _QUANTITIES.get(name, "").format("log"))


def _neutral(scorer: Scorer) -> float | None:
    try:
        one, other = scorer.score(_INDEPENDENT)
    except AssocError:
        return None
    return float(np.round(one, 6)) if math.isclose(one, other, abs_tol=1e-9) else None


@dataclass(frozen=True)
class Scale:
    """`neutral` is the score of no association, if that is the same in every table."""

    name: str
    unit: str
    neutral: float | None
    has_interval: bool
    has_p: bool
    description: str
    citation: str
    raw_counts: bool = False

    @classmethod
    def named(cls, name: str, log_base: Any = None) -> "Scale":
        """Little is known of a measure that is not registered, such as a caller's function."""
        try:
            [scorer] = chosen_scorers(Scoring(name))
        except AssocError:
            return cls(name, "", None, has_interval=False, has_p=False, description="", citation="")
        if log_base and scorer.measure.base:
            [scorer] = chosen_scorers(Scoring(name, log_base=log_base))
        measure, base = scorer.measure, scorer.scoring.log_base
        unit = _QUANTITIES.get(measure.name, "") if scorer.plugin == PROJECT else ""
        description = definition(measure).rstrip(".")
        if own := measure.base:
            used = base or ("e" if own == math.e else own)
            other = f"log base {used}"
            unit = unit.format(_LOGARITHMS.get(used, other)) or _UNITS.get(used, other)
            description += f"; rescaled to base {base}" if base else ""
        has = scorer.has_se, scorer.has_p
        citation, raw = measure.citation, measure.raw_counts
        return cls(name, unit, _neutral(scorer), *has, description, citation, raw)

    @property
    def label(self) -> str:
        return _label(self.name, self.unit)
