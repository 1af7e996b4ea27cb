"""What the plugins have said, through their hook, about the results of their commands."""

from functools import cache

from assocmeasures.registry.hookspecs import Description
from assocmeasures.registry.loading import offers


@cache
def _descriptions() -> list[Description]:
    return [description for description, _ in offers("assoc_findings", Description)]


def description_of(command: str) -> Description | None:
    """The first one holds, as does the first command of a name."""
    name = command.replace("_", "-")
    return next((d for d in _descriptions() if d.command.replace("_", "-") == name), None)
