"""Lists the names that we offer. `public_names.json` pins those that the manual shows."""

import inspect
import re
from importlib import import_module
from pathlib import Path
from typing import get_args

import typer

from assocmeasures import registry
from assocmeasures.base.flags import choices, flag_name
from assocmeasures.cli.app import build_app
from assocmeasures.measures.parameters import parameters_of
from assocmeasures.registry import hookspecs
from assocmeasures.registry.loading import loaded_plugins
from assocmeasures.report.places import Format
from plain import ROOT
from stubs import PACKAGES, PROJECT

PINNED = Path(__file__).with_suffix(".json")
NOT_THE_MANUAL = ("architecture.md", "changelog.md")


def parameters(function):
    """Each with its default and its choices, and with its place if it can be given by place."""
    for place, (name, p) in enumerate(inspect.signature(function).parameters.items()):
        where = "" if p.kind is p.KEYWORD_ONLY else f"{place}: {'*' * (p.kind is p.VAR_POSITIONAL)}"
        yield f"{where}{name}" + ("" if p.default is p.empty else f"={p.default!r}")
        for choice in choices((get_args(p.annotation) or [None])[0]):
            yield f"{name} takes {choice}"


def python_names(package):
    module = import_module(package)
    yield package, module.__all__
    for name in module.__all__:
        item, place = getattr(module, name), f"{package}.{name}"
        if inspect.isfunction(item):
            yield f"{place}()", parameters(item)
        elif inspect.isclass(item) and issubclass(item, Exception):
            yield place, [f"is a {item.__base__.__name__}"]
        elif inspect.isclass(item) and item.__module__.startswith("assoc"):
            declared = dict.fromkeys([*inspect.get_annotations(item), *dir(item)])
            members = [member for member in declared if not member.startswith("_")]
            yield place, members
            yield f"{place}()", parameters(item)
            for member in members:
                if inspect.ismethod(method := getattr(item, member, None)):
                    yield f"{place}.{member}()", parameters(method)


def flags(command):
    for place, p in enumerate(command.params):
        if p.param_type_name == "argument":
            yield f"{place}: {p.metavar}"
        else:
            yield from (*p.opts, *p.secondary_opts)
    # The choices of other options are pinned with the Python functions.
    if any(p.name == "format" for p in command.params):
        yield from (f"--format {choice}" for choice in get_args(Format))


def public_names():
    names = {}
    for package in [*(Path(path).name for path in PACKAGES), "assocmeasures.testing"]:
        names |= dict(python_names(package))

    ours = {plugin.name for plugin in loaded_plugins() if plugin.is_ours}
    commands, measures, tokenizers = (
        {entry.name: entry.item for entry in catalogue.entries if entry.plugin in ours}
        for catalogue in (registry.commands(), registry.measures(), registry.tokenizers())
    )
    app = typer.main.get_command(build_app())
    names |= {f"assoc {name}": flags(app.commands[name]) for name in commands}
    names |= {
        "assoc": [*flags(app), *commands],
        "extras": PROJECT["project"]["optional-dependencies"],
        "hooks": [name for name in vars(hookspecs) if name.startswith("assoc_")],
        "measures": [
            *(name for m in measures.values() for name in (m.name, *m.aliases)),
            *(f"{m.name}:{p}" for m in measures.values() for p in parameters_of(m.function)),
        ],
        "scripts": PROJECT["project"]["scripts"],
        "tokenizers": tokenizers,
    }
    return {place: list(found) for place, found in names.items()}


def shown(names):
    """Those that are words of the manual. An option's word may be its keyword or its flag."""
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    text = " ".join(p.read_text(encoding="utf-8") for p in pages if p.name not in NOT_THE_MANUAL)
    words = set(re.findall(r"[\w-]+", text))

    def is_shown(entry):
        # A parameter that is given by its place, such as a corpus, has no name to show.
        word = re.findall(r"[\w-]+", entry.partition("=")[0])[-1]
        return entry[0].isdigit() or word in words or flag_name(word) in words

    return {place: list(filter(is_shown, entries)) for place, entries in names.items()}
