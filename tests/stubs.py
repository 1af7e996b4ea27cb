"""Writes each package's `__init__.pyi`, which shows its options to mypy and to editors.

A function receives its options in groups, and a decorator hides its signature from both.
"""

import ast
import inspect
import re
import textwrap
import tomllib
from functools import partial
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, ForwardRef, Literal, Union, get_args, get_origin

from plain import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
_IN_THE_WHEEL = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
# The explorer is a command alone, with no names for Python.
PACKAGES = [path for path in _IN_THE_WHEEL if path != "plugins/assoc_explore"]
HEADER = """\
# `python tests/generated.py` writes this file. A new name goes into __init__.py.
# ruff: noqa
# fmt: off"""


def is_decorated(item):
    return inspect.isroutine(item) and hasattr(item, "__wrapped__")


def indented(lines):
    return [textwrap.indent(line, "    ") for line in lines]


def docstring(item, parameters=()):
    """Its own, and each option's help."""
    helps = [
        textwrap.fill(f"{p.name}: {get_args(p.annotation)[1].help}", 84, subsequent_indent="    ")
        for p in parameters
        if get_origin(p.annotation) is Annotated
    ]
    parts = [inspect.cleandoc(item.__doc__ or "")]
    if helps:
        parts.append("\n".join(["Args:", *indented(helps)]))
    text = "\n\n".join(parts).replace("\\", "\\\\")
    return f'"""{text}\n"""' if text else "..."


def imports_in(function):
    """The statement for each name that its module imports, if only for type checkers."""
    tree = ast.parse(inspect.getsource(inspect.getmodule(inspect.unwrap(function))))
    found = {"Floats": "from assocmeasures.base.arrays import Floats"}  # `Formula` quotes it.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            origin = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
            for name in node.names:
                found[name.asname or name.name] = f"{origin}import {ast.unparse(name)}"
    return found


class Stub:
    def __init__(self):
        self.imports = set()

    def named(self, kind):
        module, name = kind.__module__, kind.__name__
        if module.startswith("pyarrow"):
            self.imports.add("import pyarrow as pa")
            return f"pa.{name}"
        if name == "Corpus":  # The plain name is that of the stub's subclass.
            self.imports.add(f"from {module} import {name} as _{name}")
            return f"_{name}"
        if module != "builtins":
            self.imports.add(f"from {module} import {name}")
        return name

    def type(self, kind, known):
        """An annotation as text. `known` has the imports that a quoted one may need."""
        origin, arguments = get_origin(kind), get_args(kind)
        if kind in (None, NoneType, Ellipsis):
            return "..." if kind is Ellipsis else "None"
        if isinstance(kind, str | ForwardRef):
            text = getattr(kind, "__forward_arg__", kind)
            self.imports |= {known[name] for name in re.findall(r"\w+", text) if name in known}
            return text
        if origin is Annotated:
            return self.type(arguments[0], known)
        if origin is Literal:
            return f"{self.named(Literal)}[{', '.join(map(repr, arguments))}]"
        inner = [self.type(part, known) for part in (kind if type(kind) is list else arguments)]
        if origin in (Union, UnionType):
            return " | ".join(inner)
        if type(kind) is list:  # The parameters of a Callable.
            return f"[{', '.join(inner)}]"
        return f"{self.named(origin)}[{', '.join(inner)}]" if origin else self.named(kind)

    def function(self, name, function):
        signature, known = inspect.signature(function), imports_in(function)
        parameters, lines = signature.parameters.values(), []
        for p in parameters:
            if p.kind is p.KEYWORD_ONLY and not any(line.startswith("*") for line in lines):
                lines.append("*,")
            line = {p.VAR_POSITIONAL: "*", p.VAR_KEYWORD: "**"}.get(p.kind, "") + p.name
            if p.annotation is not p.empty:
                line += f": {self.type(p.annotation, known)}"
            if p.default is not p.empty:
                is_plain = isinstance(p.default, str | int | float | tuple | None)
                line += f" = {p.default!r}" if is_plain else " = ..."
            lines.append(f"{line},")
        end = f") -> {self.type(signature.return_annotation, known)}:"
        body = docstring(function, parameters)
        return "\n".join([f"def {name}(", *indented(lines), end, *indented([body])])

    def subclass(self, name, kind):
        """It declares the decorated methods again. A class that has none needs no subclass."""
        methods = []
        for own, member in vars(kind).items():
            function = getattr(member, "__func__", member)
            if is_decorated(function) and (own == "__init__" or not own.startswith("_")):
                decorator = "" if function is member else f"@{type(member).__name__}\n"
                methods.append(decorator + self.function(own, function))
        if not methods:
            return None
        self.imports.add(f"from {kind.__module__} import {name} as _{name}")
        return f"class {name}(_{name}):\n" + "\n\n".join(indented([docstring(kind), *methods]))

    def definition(self, name, item):
        if is_decorated(item):
            return self.function(name, item)
        return self.subclass(name, item) if inspect.isclass(item) else None


def stub_of(package_name):
    package, stub = import_module(package_name), Stub()
    definitions = []
    for module, names in package._PUBLIC.items():
        for name in names:
            if definition := stub.definition(name, getattr(package, name)):
                definitions.append(definition)
            else:
                stub.imports.add(f"from {package_name}.{module} import {name} as {name}")
    # A name that the package offers need not be imported again for an annotation.
    imports = [i for i in sorted(stub.imports) if f"{i} as {i.split()[-1]}" not in stub.imports]
    parts = [f'{HEADER}\n"""{package.__doc__}"""', "\n".join(imports), *definitions]
    return "\n\n".join(parts) + "\n"


STUBS = {f"{path}/__init__.pyi": partial(stub_of, Path(path).name) for path in PACKAGES}
