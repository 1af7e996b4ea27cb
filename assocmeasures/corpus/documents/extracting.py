"""Extracts a document's text once, since that takes far longer than counting it."""

import json
from collections.abc import Iterator
from importlib.util import find_spec

from assocmeasures.base.errors import AssocError, InputError, how_to_install
from assocmeasures.corpus.documents.pdf import pdf_text
from assocmeasures.corpus.documents.word import word_text
from assocmeasures.files.binaries import OLD_OFFICE, PDF, WORD
from assocmeasures.files.sources import Source, spool

_READERS = {PDF: ("pypdf", pdf_text), WORD: ("docx2python", word_text)}
_ENDINGS = {".pdf": PDF, ".docx": WORD}
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
"""An encrypted Word file is a container of the old kind, with a stream of this name."""


def is_document(source: Source, input_format: str) -> bool:
    """By its first bytes. One that only has the name of a document is an error."""
    if source.binary_kind in _READERS:
        return True
    if source.suffix not in _ENDINGS or input_format != "auto":
        return False
    if source.binary_kind == OLD_OFFICE:
        with source.binary() as file:
            if _ENCRYPTED in file.read():
                raise InputError(
                    f"{source.name} is encrypted with a password: save a copy without one."
                )
    if source.binary_kind:
        return False
    if not source.start(1):
        raise InputError(f"{source.name} is empty: fetch it again, or leave it out.")
    raise InputError(
        f"{source.name} is damaged, or is not {_ENDINGS[source.suffix][0]} at all: fetch it again. "
        "If it is plain text or a web page, say so with --input-format text or html."
    )


def extracted(source: Source) -> Source:
    """A temporary file under the same name, for `extracted_pieces`."""
    assert source.binary_kind
    library, read = _READERS[source.binary_kind]
    if not find_spec(library):  # No InputError, or --skip-invalid would leave a sound file out.
        raise AssocError(
            f"{source.name} is {source.binary_kind[0]}, and reading it needs the extra formats: "
            f"{how_to_install('formats')}."
        )
    pieces = list(read(source.unpacked()))
    with spool(source.name) as (copy, file):
        # A PDF's fonts may stand for half a character, which is lost here.
        file.write(json.dumps(pieces, ensure_ascii=False).encode(errors="replace"))
    return copy


def extracted_pieces(copy: Source) -> Iterator[tuple[int, str]]:
    with copy.binary() as file:
        yield from map(tuple, json.load(file))
