"""Declares an option once, as a dataclass field, for both Python and the command line."""

import inspect
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from functools import wraps
from numbers import Integral, Real
from types import NoneType
from typing import Any, ClassVar, Literal, TypeVar, get_args, get_origin

from assocmeasures.base.errors import UsageError

R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Flag:
    """What a field's type does not say.

    Args:
        shell_type: For a field that takes more in Python.
        heading: Its place in `--help`, if that is not with the rest of its group.
        values: Gives the names that the shell offers to complete.
    """

    help: str
    metavar: str | None = None
    names: tuple[str, ...] = ()
    shell_type: Any = None
    least: float = 0
    most: float = 1e15
    heading: str | None = None
    values: Callable[[], Iterable[str]] | None = None

    def __repr__(self) -> str:
        """As it stands in a function's signature, in `help` and in a notebook."""
        return repr(self.help)


class Unsaid(str):
    """A default that can be told from the same value given outright."""


def flag_name(field: str) -> str:
    return "--" + field.replace("_", "-")


def choices(kind: Any) -> tuple[Any, ...]:
    """The values of a `Literal`, or of an optional one."""
    literals = [part for part in (kind, *get_args(kind)) if get_origin(part) is Literal]
    return get_args(literals[0]) if literals else ()


def _checked(name: str, value: Any, kind: Any, flag: Flag) -> Any:
    if value is None and NoneType in get_args(kind):
        return None
    if allowed := {str(choice): choice for choice in choices(kind)}:
        if str(value).lower() not in allowed:
            raise UsageError(f"{name} takes {', '.join(allowed)}, not {value!r}.")
        return allowed[str(value).lower()]
    for number, family, noun in ((int, Integral, "whole number"), (float, Real, "number")):
        if kind in (number, number | None):
            if issubclass(type(value), family) and flag.least <= value <= flag.most:
                return number(value)
            raise UsageError(
                f"{name} takes a {noun} from {flag.least} to {flag.most:g}, not {value!r}."
            )
    return value


@dataclass(frozen=True)
class Options:
    """A group of options, each `Annotated` with a `Flag`. Choices and ranges are checked."""

    heading: ClassVar[str] = "Options"
    """In `--help`."""
    owner: ClassVar[str] = ""
    """The class that takes these options in Python, where a job's function does not."""

    def __post_init__(self) -> None:
        for field in fields(self):
            kind, flag = get_args(field.type)
            value = _checked(flag_name(field.name), getattr(self, field.name), kind, flag)
            object.__setattr__(self, field.name, value)


def headings(function: Callable[..., object]) -> dict[str, str]:
    """The heading of each option that `flat_options` has taken out of a group."""
    defaults = (p.default for p in inspect.signature(inspect.unwrap(function)).parameters.values())
    return {
        field.name: get_args(field.type)[1].heading or group.heading
        for group in defaults
        if isinstance(group, Options)
        for field in fields(group)
    }


def _unknown_keyword(function: Callable[..., object], name: str) -> str:
    fault = f"{function.__qualname__}() got an unexpected keyword argument {name!r}"
    for group in Options.__subclasses__():
        if group.owner and name in (option.name for option in fields(group)):
            return (
                f"{fault}. It is an option of {group.owner}: give {group.owner}(path, {name}=...)."
            )
    return fault


def flat_options(function: Callable[..., R]) -> Callable[..., R]:
    """Let callers pass each option as a keyword, while the function receives them in groups.

    A group is a parameter whose default is an `Options` object, which holds the defaults.
    """
    signature = inspect.signature(function)
    groups: dict[str, Options] = {}
    flat: list[inspect.Parameter] = []
    for parameter in signature.parameters.values():
        if isinstance(group := parameter.default, Options):
            groups[parameter.name] = group
            flat += [
                parameter.replace(name=f.name, annotation=f.type, default=getattr(group, f.name))
                for f in fields(group)
            ]
        else:
            flat.append(parameter)

    @wraps(function)
    def grouped(*args: Any, **keywords: Any) -> R:
        given = {
            name: replace(group, **{k: keywords.pop(k) for k in vars(group) if k in keywords})
            for name, group in groups.items()
        }
        if unknown := [name for name in keywords if name not in signature.parameters]:
            raise TypeError(_unknown_keyword(function, unknown[0]))
        return function(*args, **keywords, **given)

    grouped.__signature__ = signature.replace(parameters=flat)  # type: ignore[attr-defined]
    return grouped


def without(*names: str) -> Callable[[F], F]:
    """Above `flat_options`: the command does not offer these options of its groups."""

    def hide(command: F) -> F:
        signature = inspect.signature(command)
        offered = dict(signature.parameters)
        for name in names:
            del offered[name]
        command.__signature__ = signature.replace(parameters=[*offered.values()])  # type: ignore[attr-defined]
        return command

    return hide
