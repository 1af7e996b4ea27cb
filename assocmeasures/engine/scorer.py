"""A measure as the user chose it: found by name, rescaled, and checked when it runs."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from assocmeasures import registry
from assocmeasures.base.arrays import Floats
from assocmeasures.base.errors import AssocError, UsageError
from assocmeasures.engine.options import MeasureLike, Scoring
from assocmeasures.measures.inference import critical_z, normal_log_p
from assocmeasures.measures.measure import Formula, Measure, as_measure
from assocmeasures.measures.parameters import parameters_of, read_parameters, split_measures
from assocmeasures.measures.two_by_two import Tables
from assocmeasures.registry.loading import PROJECT

_TRIAL = Tables([30, 2, 5], [70, 98, 45], [10, 40, 25], [190, 160, 225])


@dataclass(frozen=True)
class Scorer:
    name: str
    measure: Measure
    plugin: str | None
    scoring: Scoring
    parameters: Mapping[str, object] = field(default_factory=dict)

    @property
    def has_se(self) -> bool:
        return self.measure.se is not None

    @property
    def has_p(self) -> bool:
        return self.has_se or self.measure.log_p is not None

    def score(self, t: Tables) -> Floats:
        return self._rescaled(self._call(self.measure.function, t))

    def se(self, t: Tables) -> Floats:
        assert self.measure.se
        return self._rescaled(self._call(self.measure.se, t))

    def interval(self, score: Floats, se: Floats) -> tuple[Floats, Floats]:
        margin = critical_z(self.scoring.confidence) * se
        with np.errstate(all="ignore"):
            if self.measure.se_of_log:
                return np.exp(np.log(score) - margin), np.exp(np.log(score) + margin)
            return score - margin, score + margin

    @property
    def is_log_ratio_of_rates(self) -> bool:
        return self.plugin == PROJECT and self.measure.name in ("log_ratio", "bias")

    def from_natural_log(self, values: Floats) -> Floats:
        """For a measure that is a logarithm."""
        return self._rescaled(values / math.log(self.measure.base or math.e))

    def neutral(self, t: Tables) -> Floats:
        """The score of no association: that of the expected counts."""
        if self.plugin == PROJECT:  # Known, and so free of rounding.
            return np.full(len(t), float(self.measure.se_of_log))
        expected = np.nan_to_num([t.e11, t.e12, t.e21, t.e22])
        return self.score(Tables(*expected, family_size=t.family_size))

    def distance(self, score: Floats, neutral: Floats) -> Floats:
        """From no association, on the scale of the standard error."""
        return np.log(score / neutral) if self.measure.se_of_log else score - neutral

    def nearer_limit(self, t: Tables) -> Floats:
        """The interval's end nearer to no association; 0 if it holds that point or is missing."""
        effect, margin = self._effect(t), critical_z(self.scoring.confidence) * self.se(t)
        return np.nan_to_num(np.sign(effect) * np.fmax(np.abs(effect) - margin, 0))

    def log_p(self, t: Tables) -> Floats:
        if self.measure.log_p:
            return self._call(self.measure.log_p, t)
        return normal_log_p(self._effect(t) / self.se(t))

    def _effect(self, t: Tables) -> Floats:
        return self.distance(self.score(t), self.neutral(t))

    def _rescaled(self, values: Floats) -> Floats:
        own, wanted = self.measure.base, self.scoring.log_base
        if own is None or wanted is None:
            return values
        return values * math.log(own, math.e if wanted == "e" else wanted)

    def _call(self, formula: Formula, t: Tables) -> Floats:
        who = f"The measure {self.name}" + (f" of the plugin {self.plugin}" if self.plugin else "")
        taken = self.parameters.keys() & parameters_of(formula) if self.parameters else ()
        try:
            with np.errstate(all="ignore"):
                result = formula(t, **{name: self.parameters[name] for name in taken})
            values = np.asarray(result, dtype=np.float64)
            if hasattr(result, "filled"):  # A masked array.
                values = np.where(getattr(result, "mask", False), np.nan, values)
        except MemoryError:
            raise
        except UsageError as error:
            if self.plugin == PROJECT:
                raise
            raise UsageError(f"{who} refuses its parameters: {error}") from error
        except (Exception, SystemExit) as error:
            raise AssocError(f"{who} failed with {error!r}: mend it, or use another.") from error
        if values.shape != t.o11.shape:
            raise AssocError(
                f"{who} gave an array of shape {values.shape} for {len(t)} tables: "
                "it must give one number for each."
            )
        return values


def _named(typed: str, scoring: Scoring) -> Scorer:
    name, _, settings = typed.partition(":")
    entry = registry.measures().find(name)
    parameters = read_parameters(entry.item, settings)
    return Scorer(
        typed if parameters else entry.name, entry.item, entry.plugin, scoring, parameters
    )


def _scorers(wanted: MeasureLike, scoring: Scoring) -> list[Scorer]:
    if isinstance(wanted, str):
        return [_named(typed, scoring) for typed in split_measures(wanted)]
    measure = as_measure(wanted)
    return [Scorer(measure.name, measure, None, scoring, read_parameters(measure, ""))]


def chosen_scorers(scoring: Scoring) -> list[Scorer]:
    """The measures of `--measure`, each once, in order."""
    wanted = scoring.measure
    items = wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    chosen: dict[str, Scorer] = {}
    for scorer in (scorer for item in items for scorer in _scorers(item, scoring)):
        if chosen.setdefault(scorer.name, scorer).measure != scorer.measure:
            raise UsageError(f"Two measures are named {scorer.name!r}: rename one of them.")
    if not chosen:
        raise UsageError("--measure is empty: name one, such as llr.")
    for scorer in chosen.values():
        if scorer.parameters or scorer.plugin != PROJECT:
            scorer.score(_TRIAL)  # Better to fail now than after the counting.
    return list(chosen.values())
