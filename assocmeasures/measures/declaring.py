"""Lets a formula and the facts about it stand together."""

from collections.abc import Callable
from typing import Any, TypeVar

from assocmeasures.base.arrays import Floats
from assocmeasures.measures.measure import Formula, Measure

F = TypeVar("F", bound=Formula)


class Kind:
    """A decorator that makes a function a member, given the keywords of `Measure`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.members: list[Measure] = []

    def __call__(
        self, *, test: Callable[[Floats], Floats] | None = None, **fields: Any
    ) -> Callable[[F], F]:
        """`test` turns a score that is a test statistic into the logarithm of its p."""

        def add(function: F) -> F:
            if test:
                fields["log_p"] = lambda t: test(function(t))
            self.members.append(Measure(function.__name__, function, family=self.name, **fields))
            return function

        return add
