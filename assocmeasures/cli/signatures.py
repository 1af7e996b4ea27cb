"""Gives a command's function the signature that typer reads its flags from."""

import inspect
import os
import tempfile
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Annotated, Any, get_args

import typer

from assocmeasures.base.flags import Flag, choices, flag_name, headings

PluginFiles = Annotated[
    list[str] | None,
    typer.Option("--plugin", metavar="FILE.py", help="Run a Python file as a plugin. Repeatable."),
]


def spelling(parameter: inspect.Parameter) -> tuple[tuple[str, ...], str | None]:
    """The names of an option that has a `Flag`, and what stands for its value."""
    kind, flag = get_args(parameter.annotation)
    names = flag.names or (flag_name(parameter.name),)
    if kind is bool and parameter.default:
        names = (f"{names[0]}/--no-{names[0][2:]}",)
    return names, flag.metavar or "|".join(map(str, choices(kind))) or None


def _completer(values: Callable[[], Iterable[object]]) -> Callable[[str], list[str]]:
    def complete(incomplete: str) -> list[str]:
        """In a comma list, the last name is completed. typer keeps those that fit."""
        before = incomplete[: incomplete.rfind(",") + 1]
        return [f"{before}{value}" for value in values()]

    return complete


def _for_typer(parameter: inspect.Parameter, heading: str | None) -> inspect.Parameter:
    """Translate a parameter's `Flag`. Our own code checks the value, as it does for Python."""
    kind, *extras = get_args(parameter.annotation) or [None]
    if not extras or not isinstance(flag := extras[0], Flag):
        return parameter
    allowed = choices(kind)
    complete = _completer(flag.values or (lambda: allowed))
    info: Any
    if parameter.kind is not parameter.KEYWORD_ONLY:
        info = typer.Argument(help=flag.help, metavar=flag.metavar, autocompletion=complete)
    else:
        names, metavar = spelling(parameter)
        info = typer.Option(
            *names,
            help=flag.help,
            metavar=metavar,
            autocompletion=complete,
            rich_help_panel=flag.heading or heading,
        )
    return parameter.replace(
        annotation=Annotated[flag.shell_type or (str if allowed else kind), info]
    )


def as_command(function: Callable[..., None]) -> Callable[..., None]:
    """The function as typer wants it, with `--plugin`, which `main` has already heeded."""

    @wraps(function)
    def command(*args: Any, assoc_plugin_files: object, **keywords: Any) -> None:
        if os.path.isdir(folder := os.path.expanduser(keywords.get("temp_dir") or "")):
            tempfile.tempdir = os.path.abspath(folder)  # Also for what opening a corpus copies.
        function(*args, **keywords)

    signature, places = inspect.signature(function, eval_str=True), headings(function)
    parameters = [_for_typer(p, places.get(name)) for name, p in signature.parameters.items()]
    parameters.append(
        inspect.Parameter(
            "assoc_plugin_files",
            inspect.Parameter.KEYWORD_ONLY,
            default=None,
            annotation=PluginFiles,
        )
    )
    command.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {p.name: p.annotation for p in parameters if p.annotation != p.empty}
    return command
