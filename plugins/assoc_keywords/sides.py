"""Makes the target and the reference ready to be counted, and sees that they can be compared."""

from dataclasses import dataclass, replace

import pyarrow as pa

from assoc_keywords.alike import split_alike
from assoc_keywords.comparable import Counted, check_alike, check_units
from assoc_keywords.lists import ListCounts, Lists
from assoc_keywords.opening import open_both
from assoc_keywords.options import Sides, Units
from assocmeasures import InputError
from assocmeasures.base import Ints
from assocmeasures.corpus import Contents


@dataclass(frozen=True)
class Side:
    """The target or the reference.

    Args:
        listed: Its frequency lists, or None if it is text.
        includes_target: Whether the target's counts must still be subtracted from it.
        left_out: How many of the target's files were left out of it.
    """

    role: str
    contents: Contents
    listed: ListCounts | None
    includes_target: bool
    left_out: int


def opened_sides(target: object, reference: object, options: Sides, units: Units) -> list[Side]:
    """The target and any reference."""
    is_mixed, units = len(units.lengths) > 1, replace(units, ngram=units.lengths[0])
    opened = open_both(target, reference, options, units.ngram)
    if is_mixed and (names := [side.contents.reader.name for side in opened if side.lists]):
        raise InputError(
            f"{names[0]} is a frequency list, which has one size, and each length of phrase needs "
            "its own: give the text itself, or one length with --ngram."
        )
    if units.near is not None and (names := [s.contents.reader.name for s in opened if s.lists]):
        raise InputError(
            f"{names[0]} is a frequency list, which does not show what stands near a word: give "
            "the text itself, or leave out --near."
        )
    read: list[Contents | Lists] = [
        side.read_lists(units.ngram) if side.lists else side.contents for side in opened
    ]
    if len(read) > 1 and all(side.contents.reading.attribute == "word" for side in opened):
        read = split_alike(read, units)
    like = next((side for side in read if isinstance(side, Contents)), opened[0].contents)
    sides = []
    for side, own in zip(opened, read, strict=True):
        contents, listed = (
            (own, None) if isinstance(own, Contents) else (side.contents, own.counts(like))
        )
        if listed:
            check_units(listed, units)
        subtracts = side.role == "reference" and options.reference_includes_target
        sides.append(
            Side(side.role, contents, listed, subtracts and not side.left_out, side.left_out)
        )
    return sides


def check_counted(sides: list[Side], words: list[pa.Array], f: list[Ints], units: Units) -> None:
    """Refuse sides whose counts show that they cannot be compared. Each has its own words."""
    counted = []
    for side, own_words, own_f in zip(sides, words, f, strict=True):
        reader, is_list = side.contents.reader, side.listed is not None
        is_folded = not is_list and reader.normalise("A") == "a"
        counted.append(Counted(reader.name, own_words, own_f, is_list, is_folded))
    check_alike(counted, units)
