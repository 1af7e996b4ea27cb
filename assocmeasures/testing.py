"""For the authors of plugins: the checks that every built-in measure passes."""

import numpy as np

from assocmeasures import registry
from assocmeasures.base.arrays import Floats
from assocmeasures.base.errors import AssocError
from assocmeasures.engine.options import Scoring
from assocmeasures.engine.scorer import Scorer
from assocmeasures.jobs.catalogue import definition
from assocmeasures.measures.measure import Formula, Measure, as_measure
from assocmeasures.measures.parameters import parameters_of
from assocmeasures.measures.two_by_two import Tables

__all__ = ["check_measure"]

_FAMILY_SIZE = 100
# Repulsion, independence and attraction, with the same margins.
_RISING = np.array([[10, 990, 990, 8010], [100, 900, 900, 8100], [900, 100, 100, 8900]])
_WITH_ZEROS = np.array(list(np.ndindex(2, 2, 2, 2))) * [3, 5, 7, 11]


def check_measure(measure: Measure | Formula | str, /, **parameters: object) -> None:
    """Raise `AssertionError` if a measure, a function or a registered name breaks the contract.

    A measure has a docstring, gives one number for each table, works row by row, leaves its input
    alone, copes with zeros and with no tables at all, is finite where no cell is zero, and is
    higher for attraction. A standard error is not negative, and a p not above 1.
    """
    found = registry.measures().find(measure).item if isinstance(measure, str) else measure
    scorer = Scorer((own := as_measure(found)).name, own, None, Scoring(), parameters)
    if unknown := parameters.keys() - parameters_of(own.function):
        raise AssertionError(f"The measure {own.name} has no parameter {min(unknown)}.")
    try:
        with np.errstate(all="ignore"):
            _check(scorer)
    except AssocError as error:
        raise AssertionError(str(error)) from error


def _check(scorer: Scorer) -> None:
    def require(holds: object, fault: str) -> None:
        if not np.all(np.asarray(holds)):
            raise AssertionError(f"The measure {scorer.name} {fault}.")

    def tables(cells: Floats) -> Tables:
        return Tables(*cells.T, family_size=_FAMILY_SIZE)

    require(bool(definition(scorer.measure)), "needs a docstring to describe it")
    rng = np.random.default_rng(0)
    filled = np.ceil(10 ** rng.uniform(0, rng.uniform(1, 12, (60, 1)), (60, 4)))
    everything = np.concatenate([filled, _WITH_ZEROS])
    quantities = {"score": scorer.score}
    quantities |= {"se": scorer.se} if scorer.has_se else {}
    quantities |= {"log_p": scorer.log_p} if scorer.has_p else {}
    for name, quantity in quantities.items():
        quantity(tables(everything[:0]))
        together = quantity(tables(everything))
        alone = [quantity(tables(cells[None]))[0] for cells in everything]
        same = np.isclose(together, alone, rtol=1e-9, atol=1e-12, equal_nan=True)
        require(same, f"must work row by row, but a table's {name} differs when it stands alone")
        values = together[: len(filled)]
        require(np.isfinite(values), f"must have a finite {name} for a table without zeros")
        require(name != "se" or values >= 0, "has a negative standard error")
        require(name != "log_p" or values <= 0, "has a log_p above 0, which is a p above 1")
    repulsion, independence, attraction = scorer.score(tables(_RISING))
    require(attraction > max(repulsion, independence), "must be higher for attraction")
    # Not against independence itself, where poisson_stirling is lowest.
    require(repulsion <= max(independence, 0), "must not be high for repulsion: give it a sign")
