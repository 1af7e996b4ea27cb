"""Our exceptions. Each message is a sentence for the user, the same in Python and in a shell."""

from collections.abc import Iterable
from difflib import SequenceMatcher


class AssocError(Exception):
    """Any fault that this package reports. The command exits with status 1."""


class InputError(AssocError):
    """A corpus, table or word list cannot be used as it is."""


class MissingFileError(InputError):
    """No file has the name that was given."""


class EncodingError(InputError):
    """A file is not text in the encoding that was named."""


class NothingToCountError(InputError):
    """A corpus lacks what a job looks for. Where it is one group of many, the others go on."""


class UsageError(AssocError):
    """Options that are wrong whatever the input. The command exits with status 2."""


class AssocWarning(UserWarning):
    """The result stands, but may not be what was meant."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> UsageError:
    """The error for a name that is not registered, with the nearest ones that are."""
    known = sorted(known)
    likeness = {other: SequenceMatcher(None, name.lower(), other).ratio() for other in known}
    best = max([0.5, *likeness.values()])
    nearest = " or ".join(repr(other) for other in known if likeness[other] == best)
    guess = f" Did you mean {nearest}?" if nearest else ""
    return UsageError(f"There is no {kind} {name!r}.{guess} Choose from {', '.join(known)}.")


def how_to_install(extra: str) -> str:
    return f'run pip install ".[{extra}]" in the folder of assocmeasures'
