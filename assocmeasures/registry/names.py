"""Finds what the plugins add, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

from assocmeasures.base.errors import InputError, unknown_name
from assocmeasures.base.messages import warn
from assocmeasures.measures.measure import Measure
from assocmeasures.registry.hookspecs import Tokenizer
from assocmeasures.registry.loading import Plugin, offers

T = TypeVar("T")


def _key(name: str) -> str:
    return name.strip().lower().replace("-", "_")


@dataclass(frozen=True)
class Entry(Generic[T]):
    name: str
    item: T
    plugin: str


class Catalogue(Generic[T]):
    """Measures, commands or tokenizers by name. Case and `-` or `_` do not matter."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.entries: list[Entry[T]] = []
        self._by_name: dict[str, Entry[T]] = {}
        self._contested: dict[str, str] = {}
        """The names that a `--plugin` file wanted in vain, each with that file."""

    def add(self, item: T, names: list[str], plugin: Plugin) -> None:
        """Register an item under its name and its aliases. The first to take a name keeps it."""
        entry = Entry(names[0], item, plugin.name)
        for name in names:
            holder = self._by_name.setdefault(_key(name), entry)
            if holder is not entry:
                if plugin.is_file:
                    self._contested[_key(name)] = plugin.name
                warn(
                    f"The {self.kind} name {name!r} of the plugin {plugin.name} is ignored, "
                    f"because {holder.plugin} has it already. Give it another name."
                )
                if name == entry.name:
                    return
        self.entries.append(entry)

    @property
    def names(self) -> list[str]:
        return [entry.name for entry in self.entries]

    def find(self, name: str) -> Entry[T]:
        if _key(name) not in self._by_name:
            raise unknown_name(self.kind, name, self._by_name)
        entry = self._by_name[_key(name)]
        if file := self._contested.get(_key(name)):
            raise InputError(
                f"The {self.kind} {name!r} could be that of {entry.plugin} or that of {file}. "
                f"Give the one in {file} another name."
            )
        return entry


@cache
def measures() -> Catalogue[Measure]:
    catalogue = Catalogue[Measure]("measure")
    for measure, plugin in offers("assoc_measures", Measure):
        catalogue.add(measure, [measure.name, *measure.aliases], plugin)
    return catalogue


@cache
def tokenizers() -> Catalogue[Tokenizer]:
    catalogue = Catalogue[Tokenizer]("tokenizer")
    for tokenizer, plugin in offers("assoc_tokenizers", Tokenizer):
        catalogue.add(tokenizer, [tokenizer.name], plugin)
    return catalogue


@cache
def commands() -> Catalogue[Callable[..., object]]:
    catalogue = Catalogue[Callable[..., object]]("command")
    for command, plugin in offers("assoc_commands", Callable):
        name = getattr(command, "__name__", type(command).__name__)
        catalogue.add(command, [name.replace("_", "-")], plugin)
    return catalogue
