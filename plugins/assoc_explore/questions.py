"""A question as its address holds it, and the addresses that lead on from it."""

from collections.abc import Mapping
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from assoc_explore.calls import Call
from assoc_explore.fields import Field, whole_number
from assoc_explore.overview import Overview
from assoc_explore.views import View
from assocmeasures import UsageError


def address(path: str, fields: Mapping[str, object]) -> str:
    query = urlencode(fields, doseq=True)
    return f"/{path}?{query}" if query else f"/{path}"


class Question:
    """`view` is None on the first page, which has only the subcorpus."""

    def __init__(self, view: View | None, given: QueryParams, overview: Overview) -> None:
        self.view, self.given, self._overview = view, given, overview
        self.fields = view.fields if view else ()
        self.typed = {f.name: given.get(f.name, "").strip() or f.default for f in self.fields}
        self.where = self._conditions("where")
        self.reference = self._conditions("reference_where") if view and view.compares else []
        self.attribute = given.get("attribute") or "word"

    def _conditions(self, name: str) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, self.given.getlist(name)))))

    def number(self, name: str) -> int:
        """A page or a row, counted from 1."""
        return max(whole_number(self.given.get(name) or "1", name), 1)

    @property
    def is_asked(self) -> bool:
        """Until then, the view only says what it is for."""
        if self.view and self.view.compares:
            return bool(self.where or self.typed["by"])
        needed = [f for f in self.fields if f.is_required and not f.default]
        return not needed or any(self.typed[field.name] for field in needed)

    def _counts(self, field: Field) -> bool:
        return bool(self.typed[field.name] and self.typed[field.goes_with or field.name])

    def call(self) -> Call:
        assert self.view
        options: dict[str, object] = {}
        for field in self.fields:
            if self._counts(field):
                options |= field.options(self.typed[field.name], self._overview)
            elif field.is_required:
                raise UsageError(f"“{field.label}” is empty: fill it in.")
        if self.reference:
            options["reference_where"] = tuple(self.reference)
        if self.attribute not in self._overview.attributes:
            raise UsageError(f"The corpus has no attribute {self.attribute!r:.40}: choose another.")
        attribute = "word" if self.view.counts_lemmas else self.attribute
        return Call(self.view.job, tuple(options.items()), tuple(self.where), attribute)

    @property
    def shared(self) -> dict[str, object]:
        """What holds across the views."""
        return {
            "where": self.where,
            "attribute": [] if self.attribute == "word" else self.attribute,
        }

    def tab(self, view: View) -> str:
        """A view that needs a search gets this one's."""
        takes_search = any(f.name == "q" and f.is_required for f in view.fields)
        search = self.typed.get("q") if takes_search else None
        return address(view.name, {"q": search or []} | self.shared)

    def changed(self, path: str = "", **changes: object) -> str:
        """The address of the same question, on its first page and in its own order."""
        assert self.view
        fields = {f.name: self.typed[f.name] for f in self.fields if self._counts(f)}
        whole = fields | self.shared | {"reference_where": self.reference} | changes
        return address(self.view.name + path, whole)
