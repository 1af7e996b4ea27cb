"""Takes the running text out of a Word file."""

from collections.abc import Iterator
from typing import Any

from assocmeasures.base.errors import InputError
from assocmeasures.files.packing import damaged
from assocmeasures.files.sources import Source

_PARTS = ("officeDocument", "footnotes", "endnotes")
"""Not headers and footers, which repeat a title, and not reviewers' comments."""
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": " "}
_LEFT_OUT = frozenset(["pPr", "del", "moveFrom", "rt", "Fallback", "oMath"])
"""Settings, tracked deletions, ruby, the second copy of a text box, and formulas."""


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _is_hidden(run: Any) -> bool:
    mark = run.find("{*}rPr/{*}vanish")
    return mark is not None and not {"0", "false", "off"}.intersection(mark.attrib.values())


def _paragraphs(element: Any, text: list[str]) -> Iterator[str]:
    """Adds the characters to `text`. A text box's paragraphs come before the one that it is in.

    The library's own text has link addresses, list numbers and names of images among the words.
    """
    for child in element:
        name = _name(child)
        if name in _LEFT_OUT or (name == "r" and _is_hidden(child)):
            continue
        if name == "p":
            own: list[str] = []
            yield from _paragraphs(child, own)
            yield "".join(own)
        elif name == "t":
            text.append(child.text or "")
        elif name in _CHARACTERS:
            text.append(_CHARACTERS[name])
        else:
            yield from _paragraphs(child, text)


def word_text(source: Source) -> Iterator[tuple[int, str]]:
    """Each paragraph with its number, also those in tables. The notes come last."""
    from docx2python import docx2python
    from lxml import etree

    try:
        with docx2python(source.path) as document:
            reader = document.docx_reader
            # Not `root_element`, in which hidden runs are merged with their neighbours.
            parts = (
                reader.zipf.read(p.path) for kind in _PARTS for p in reader.files_of_type(kind)
            )
            paragraphs = [text for part in parts for text in _paragraphs(etree.XML(part), [])]
    except Exception as error:  # A damaged file raises errors of any kind.
        raise damaged(source.name, error) from None
    if not any(map(str.strip, paragraphs)):
        raise InputError(
            f"{source.name} has no text. If its pages are scanned images, run OCR on them first."
        )
    for number, text in enumerate(paragraphs, 1):
        yield number, f"{text}\n\n"
