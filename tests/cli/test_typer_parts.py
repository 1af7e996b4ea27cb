"""The parts of typer that it does not document, on which `cli/help.py` leans."""

import pytest
from typer.core import TyperCommand, TyperGroup

ADVICE = "This version of typer has changed {}: adapt assocmeasures/cli/help.py."


@pytest.mark.parametrize(
    ("kind", "method"),
    [
        (TyperGroup, "format_epilog"),
        (TyperCommand, "format_epilog"),
        (TyperCommand, "format_options"),
        (TyperCommand, "collect_usage_pieces"),
    ],
)
def test_help_calls_the_methods_that_we_override(kind, method, app, monkeypatch):
    command = app if kind is TyperGroup else app.commands["rank"]
    assert hasattr(kind, method), ADVICE.format(method)
    calls = []
    monkeypatch.setattr(command, method, lambda *_: calls.append(method) or [])
    command.get_help(command.context_class(command))
    assert calls, ADVICE.format(method)


@pytest.mark.parametrize("name", ["opts", "param_type_name", "get_help_record", "rich_help_panel"])
def test_a_parameter_has_what_we_read(name, app):
    assert all(hasattr(p, name) for p in app.commands["rank"].params), ADVICE.format(name)
