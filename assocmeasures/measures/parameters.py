"""A measure's parameters: its function's keyword-only arguments, typed as `simple_maths:k=100`."""

import inspect
import math
import re
from collections.abc import Mapping

from assocmeasures.base.errors import UsageError
from assocmeasures.measures.measure import Formula, Measure

REQUIRED = inspect.Parameter.empty


def parameters_of(formula: Formula) -> dict[str, object]:
    """Each parameter's default, or `REQUIRED`."""
    try:
        parameters = inspect.signature(formula).parameters.values()
    except ValueError:  # Some compiled functions have no signature.
        return {}
    return {p.name: p.default for p in parameters if p.kind is p.KEYWORD_ONLY}


def split_measures(text: str) -> list[str]:
    """The items of a comma list, where `name:a=1,b=2` is one."""
    return [item.strip() for item in re.split(r",(?![^,:]*=)", text) if item.strip()]


def _value(text: str, default: object, what: str) -> object:
    if isinstance(default, str):
        return text
    if isinstance(default, bool):
        if text.lower() not in ("true", "false", "1", "0"):
            raise UsageError(f"{what} takes true or false, not {text!r}.")
        return text.lower() in ("true", "1")
    try:
        number = float(text)
    except ValueError:
        if default is REQUIRED or default is None:
            return text
        number = math.nan
    if not math.isfinite(number):
        raise UsageError(f"{what} takes a number, not {text!r}.")
    return int(text) if re.fullmatch(r"[-+]?\d+", text) and type(default) is not float else number


def read_parameters(measure: Measure, text: str) -> Mapping[str, object]:
    """From what was typed after the measure's name and its colon."""
    defaults = parameters_of(measure.function)
    given: dict[str, object] = {}
    for setting in filter(None, re.split("[:,]", text)):
        typed, equals, value = (part.strip() for part in setting.partition("="))
        name = typed if typed in defaults else typed.lower().replace("-", "_")
        if name not in defaults or not equals or name in given:
            forms = " and ".join(f"{measure.name}:{known}=VALUE" for known in defaults)
            remedy = f"It takes {forms}, once." if forms else "It has no parameters."
            raise UsageError(f"The measure {measure.name} does not take {setting!r}. {remedy}")
        given[name] = _value(value, defaults[name], f"The {name} of {measure.name}")
    for name, default in defaults.items():
        if default is REQUIRED and name not in given:
            raise UsageError(
                f"The measure {measure.name} needs a value: {measure.name}:{name}=VALUE."
            )
    return given
