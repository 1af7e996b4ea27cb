"""Reads a list that maps word forms to their lemmas."""

import csv
import re
from collections.abc import Callable, Iterator

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted, listed, note, warn
from assocmeasures.files.finding import one_source
from assocmeasures.files.sources import PathLike

_LEMMA = ("lemma", "lemmas", "headword", "base")
_FORM = ("form", "forms", "word", "wordform", "word form", "token", "type")
_ARROW = re.compile("→|⇒|=>|-->")
_COMMA = re.compile(r"(?<=\D),\s*(?=\D)")


def _cells(line: str) -> list[str]:
    lemma, arrow, forms = line.partition("->")
    if arrow:
        lemma, forms = lemma.strip(), forms.strip()
        by_spaces = not re.search("[,\t]", forms) and " " not in lemma
        return [lemma, *(forms.split() if by_spaces else re.split(r"\s*[,\t]\s*", forms))]
    if "\t" in line:
        return [re.sub(r'^"(.+)"$', r"\1", cell.strip()) for cell in line.split("\t")]
    separator = next((mark for mark in ";," if mark in line), " ")
    cells = next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _pairs(name: str, lines: Iterator[tuple[int, str]]) -> tuple[list[tuple[str, str]], bool]:
    """Each lemma and form, and whether the file itself tells which is which."""
    pairs: list[tuple[str, str]] = []
    header: list[str] = []
    fault, is_told = None, False
    for number, line in lines:
        if not (cells := list(filter(None, _cells(line)))):
            continue
        names = [cell.lower() for cell in cells]
        lemma, form = ([i for i, n in enumerate(names) if n in kind] for kind in (_LEMMA, _FORM))
        if lemma and form and "->" not in line and not header and len(pairs) < 3:
            header, places, pairs, fault = names, (lemma[0], form[0]), [], None  # After any title.
        elif "->" in line and not line.startswith("->"):
            pairs += [(cells[0], form) for form in cells[1:]]
            is_told = True
        elif header and len(cells) - len(header) in (0, cells[0].isdigit()):  # R's row names.
            pairs.append((cells[places[0] - len(header)], cells[places[1] - len(header)]))
        elif not header and len(cells) == 2:
            pairs.append((cells[0], cells[1]))
        else:
            fault = fault or InputError(
                f"{name}, line {number}: {line!r:.40} is not a lemma and a form. Write two "
                "columns, lemma then form, or lemma -> form, form. Start any other line with #."
            )
    if fault or not pairs:
        raise fault or InputError(f"There is no lemma in {name}: list a lemma and a form a line.")
    return pairs, is_told or bool(header)


def read_lemmas(path: PathLike, encoding: str, fold: Callable[[str], str]) -> dict[str, str]:
    """The lemma of each form, both spelt as the corpus is."""
    source = one_source(path)
    with source.text(encoding) as file:
        lines = ((n, _ARROW.sub("->", line.strip())) for n, line in enumerate(file, 1))
        if fault := source.not_text(encoding):
            raise fault
        pairs, is_told = _pairs(source.name, (x for x in lines if not x[1].startswith(("#", "["))))
    pairs = [(lemma, form) for lemma, forms in pairs for form in _COMMA.split(forms)]
    firsts, seconds = (len(set(column)) for column in zip(*pairs, strict=True))
    if not is_told and firsts > 1.2 * seconds:
        raise InputError(
            f"The second column of {source.name} repeats more than the first, as if it held the "
            "lemmas. Head the columns lemma and form, in the order that they have."
        )
    lemma_of: dict[str, str] = {}
    contested: dict[str, None] = {}
    for lemma, form in pairs:
        lemma, form = "_".join(fold(lemma).split()), fold(form)
        if lemma and lemma_of.setdefault(form, lemma) != lemma:
            contested[form] = None
    if contested:
        forms = listed([f"{form} ({lemma_of[form]})" for form in contested], 5)
        warn(f"{source.name} gives some forms several lemmas, and the first is used: {forms}.")
    several = [form for form in lemma_of if re.search(r"\s", form)]
    if 2 * len(several) > len(lemma_of):
        raise InputError(
            f"Most forms in {source.name} are several words, such as {several[0]!r:.40}, and would "
            "match none. Put commas between a lemma's forms, or give each form a line."
        )
    if several:
        warn(
            f"Some forms in {source.name} are several words, and match none: "
            f"{listed(list(map(repr, several)), 3)}. List forms as lemma -> form, form."
        )
    note(f"Lemmas for {counted(len(lemma_of), 'form')} come from {source.name}.")
    return lemma_of
