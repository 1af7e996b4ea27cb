"""Lays out `--help`: options under their headings, and last the docstring's examples.

typer does both only through rich, whose boxes waste a narrow terminal and are slow to import.
Only this module and `plain_values.py` lean on typer's inner classes, and tests pin what they use.
"""

import inspect
import re
from typing import Any

from typer.core import TyperCommand, TyperGroup

from assocmeasures.base.flags import Unsaid
from assocmeasures.cli.plain_values import take_plain_values


def split_examples(docstring: str | None) -> tuple[str, list[str]]:
    """The description, and the lines after "Examples:"."""
    description, _, examples = inspect.cleandoc(docstring or "").partition("\nExamples:\n")
    return description.strip(), [line.strip() for line in examples.splitlines()]


class _WithExamples:
    help: str | None

    def __init__(self, *args: Any, **keywords: Any) -> None:
        super().__init__(*args, **keywords)
        self.help, self.examples = split_examples(self.help)

    def get_params(self, ctx: Any) -> list[Any]:
        parameters: list[Any] = super().get_params(ctx)  # type: ignore[misc]
        for parameter in parameters:
            take_plain_values(parameter)
        return parameters

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        if self.examples:
            with formatter.section("Examples"):  # Never wrapped, so that they can be pasted.
                formatter.write("".join(f"  {line}\n" for line in self.examples))


class Root(_WithExamples, TyperGroup):
    pass


class Command(_WithExamples, TyperCommand):
    def __init__(self, *args: Any, **keywords: Any) -> None:
        """A plugin's own -o or -q comes first, and is not taken over by ours."""
        super().__init__(*args, **keywords)
        taken: set[str] = set()
        for parameter in self.params:
            parameter.opts = [flag for flag in parameter.opts if flag not in taken]
            taken.update(parameter.opts)
        self.params = [parameter for parameter in self.params if parameter.opts]

    def invoke(self, ctx: Any) -> Any:
        """typer has turned each default into a plain value."""
        for parameter in self.params:
            is_default = getattr(ctx.get_parameter_source(parameter.name), "name", "") == "DEFAULT"
            if is_default and isinstance(parameter.default, Unsaid):
                ctx.params[parameter.name] = parameter.default
        return super().invoke(ctx)

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [re.sub("[{}]", "", piece) for piece in super().collect_usage_pieces(ctx)]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if record := parameter.get_help_record(ctx):
                name, text = record
                if parameter.param_type_name == "argument":
                    name = name.partition(" ")[0]  # Without its type in Python.
                sections.setdefault(_heading(parameter), []).append((name, text))
        for heading, records in sections.items():
            with formatter.section(heading):
                formatter.write_dl(records, col_max=22)


def _heading(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        return "Arguments"
    if {"--plugin", "--help"}.intersection(parameter.opts):
        return "Other options"
    return parameter.rich_help_panel or "Options"
