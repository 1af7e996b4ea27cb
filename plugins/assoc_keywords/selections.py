"""Selects the texts of the two sides, so that none is on both."""

from assoc_keywords.options import Sides
from assocmeasures import InputError
from assocmeasures.corpus import Choice, Contents, are_one

_FLAG = "--reference-where"


def two_selections(corpus: Contents, options: Sides) -> tuple[Contents, Contents]:
    """The target and the reference within one corpus. A side without conditions is the rest."""
    where, other = corpus.reading.conditions, tuple(options.reference_where or ())
    reference = corpus.choosing(Choice(other, where, _FLAG))
    return corpus if where else corpus.choosing(Choice(unless=other)), reference


def selected_reference(reference: Contents, target: Contents, options: Sides) -> Contents:
    """Where the target is a part of some files, the reference keeps their other parts."""
    own = reference.reading.conditions
    where = tuple(dict.fromkeys([*own, *(options.reference_where or ())]))
    if target.choice and _lies_within(reference, target):
        return reference.choosing(Choice(where, target.reading.conditions, _FLAG))
    return reference if where == own else reference.choosing(Choice(where, flag=_FLAG))


def _lies_within(reference: Contents, target: Contents) -> bool:
    if are_one(reference, target):
        return True
    read = {source.identity for source in target.sources}
    is_shared = any(source.identity in read for source in reference.sources)
    if not is_shared or reference.reading.column != target.reading.column:
        return False
    if {file.identity for file in reference.files} <= {file.identity for file in target.files}:
        return True
    raise InputError(
        f"{reference.reader.name} has files of which --where selects only a part. Give one corpus "
        "that has both sides, and select them with --where and --reference-where."
    )
