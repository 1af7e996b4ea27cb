"""An input file, and the errors of reading it."""

import codecs
import errno
import io
import os
import re
import shutil
import weakref
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import IO, BinaryIO, TextIO, TypeAlias

from assocmeasures.base import temporary
from assocmeasures.base.errors import EncodingError, InputError, MissingFileError
from assocmeasures.files.binaries import Kind, refusal
from assocmeasures.files.packing import ENDINGS, Packing, Unpacked

PathLike: TypeAlias = str | os.PathLike[str]

HELD_BYTES = 1 << 10
"""So short a file takes no more memory than its name and settings."""
_TO_READ = os.O_RDONLY | getattr(os, "O_BINARY", 0)
_UNDECODED = "\udcff"
_NOT_TEXT = re.compile(f"[\0{_UNDECODED}]")
codecs.register_error("assocmeasures", lambda error: (_UNDECODED, error.end))


@dataclass(frozen=True)
class Source:
    """A file that can be read many times, under the name that the user knows."""

    name: str
    path: str
    packing: Packing | None = None
    binary_kind: Kind | None = None
    keeps: "Source | None" = None
    """The temporary file that `path` is, which lasts as long as it is referred to."""
    known_identity: Hashable = None
    member_offset: int = -1
    """For a member of an archive: where it starts there."""
    held: bytes = field(default=b"", compare=False, repr=False)
    """All of a short file, which is then not opened again for its `start`."""

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def identity(self) -> Hashable:
        """Equal for the same file, or member of an archive, under any of its names."""
        try:
            return self.known_identity or identity_of(self.path)
        except OSError as error:
            raise unreadable(self.name, error) from None

    @cached_property
    def suffix(self) -> str:
        return suffix_of(self.name)

    @contextmanager
    def binary(self) -> Iterator[BinaryIO]:
        """The file's bytes, unpacked. Only a file without `packing` can seek."""
        try:
            size = os.stat(self.path).st_size
            with (
                io.BufferedReader(Unpacked(self.name, self.path, self.packing), 1 << 16)
                if self.packing
                else open(self.path, "rb")
            ) as file:
                yield file
            if os.path.isfile(self.path) and os.stat(self.path).st_size < size:
                raise self.shrunk()
        except OSError as error:
            raise unreadable(self.name, error) from None

    def shrunk(self) -> InputError:
        return InputError(
            f"{self.name} became shorter while it was read: "
            "run this again once nothing else is changing the file."
        )

    def start(self, size: int) -> bytes:
        """The first bytes, with the least work: a corpus may be a million small files."""
        if self.held:
            return self.held[:size]
        if self.packing:
            with self.binary() as file:
                return file.read(size)
        try:
            descriptor = os.open(self.path, _TO_READ)
            try:
                data = os.read(descriptor, size)
                while len(data) < size and (more := os.read(descriptor, size - len(data))):
                    data += more
                return data
            finally:
                os.close(descriptor)
        except OSError as error:
            raise unreadable(self.name, error) from None

    def holding(self, start: bytes) -> "Source":
        """With the file at hand, if that `start` is short because it is all of the file.

        It is for one question only, since the file may change.
        """
        if self.held or self.packing or self.keeps or self.binary_kind or len(start) > HELD_BYTES:
            return self
        return Source(self.name, self.path, known_identity=self.known_identity, held=start)

    def decode(self, start: bytes, encoding: str) -> str:
        """The text of the file's first bytes, less a character that they cut short."""
        if self.binary_kind:
            raise refusal(self.name, self.binary_kind)
        try:
            return codecs.getincrementaldecoder(_codec(encoding))().decode(start)
        except UnicodeError:
            raise self._undecodable(encoding) from None

    @contextmanager
    def text(self, encoding: str, errors: str = "strict") -> Iterator[TextIO]:
        """The file's text, with its line ends as they are."""
        if self.binary_kind:
            raise refusal(self.name, self.binary_kind)
        try:
            with (
                self.binary() as file,
                io.TextIOWrapper(file, _codec(encoding), errors, newline="") as text,
            ):
                yield text
        except UnicodeError:
            raise self._undecodable(encoding) from None

    def _undecodable(self, encoding: str) -> InputError:
        return self.not_text(encoding) or InputError(f"{self.name} changed.")

    def size(self) -> int:
        """In bytes. For a compressed file, an estimate."""
        if self.held:
            return len(self.held)
        try:
            return self.packing.likely_size if self.packing else os.stat(self.path).st_size
        except OSError as error:
            raise unreadable(self.name, error) from None

    def unpacked(self) -> "Source":
        """The same bytes at a path, for a library that needs one."""
        if not self.packing:
            return self
        with self.binary() as stream:
            copy = spooled(self.name, stream)
        return replace(self, path=copy.path, packing=None, keeps=copy)

    def not_text(self, encoding: str) -> InputError | None:
        """The error for the first line that does not decode or holds a NUL, if there is one."""
        number, codec, cause = 1, _codec(encoding), ""
        with (
            self.binary() as file,
            io.TextIOWrapper(file, codec, "assocmeasures") as text,
            suppress(UnicodeError),  # UTF-16 without its byte-order mark.
        ):
            while not (found := _NOT_TEXT.search(part := text.read(1 << 20))):
                if not part:
                    return None
                number += part.count("\n")
            number += part.count("\n", 0, found.start())
            cause = ", as it holds a NUL" if found[0] == "\0" else ""
        return EncodingError(
            f"{self.name}, line {number}: this is not {encoding} text{cause}. Name the file's "
            "encoding with --encoding (such as cp1252 or utf-16), or save it as plain UTF-8 text."
        )


def suffix_of(name: str) -> str:
    """In lower case, and without that of a compression."""
    return os.path.splitext(ENDINGS.sub("", name))[1].lower()


def identity_of(path: PathLike | int, status: os.stat_result | None = None) -> Hashable:
    """Equal for all the links to a file or a folder. Some network drives number no files."""
    status = status or os.stat(path)
    if status.st_ino or isinstance(path, int):
        return status.st_dev, status.st_ino
    return os.path.realpath(path)


@cache
def is_utf8(encoding: str) -> bool:
    return codecs.lookup(encoding).name in ("utf-8", "utf-8-sig")


def _codec(encoding: str) -> str:
    return "utf-8-sig" if is_utf8(encoding) else encoding


def unreadable(name: str, error: OSError) -> InputError:
    if isinstance(error, FileNotFoundError):
        return MissingFileError(f"There is no file {name}: check its name and folder.")
    if error.errno == errno.ENAMETOOLONG:
        return InputError(
            f"{name[:40]!r}... is too long for a path. For strings, use Corpus.from_texts."
        )
    if isinstance(error, PermissionError):
        return InputError(f"Cannot read {name} ({error.strerror}): get access, or leave it out.")
    return InputError(f"Cannot read {name} ({error.strerror}): check the path.")


def _create_private(path: Path) -> BinaryIO:
    return open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))


@contextmanager
def spool(name: str, folder: Path | None = None) -> Iterator[tuple[Source, IO[bytes]]]:
    """A temporary file to write one-shot input to. It lasts as long as its `Source`."""
    try:
        path, file = temporary.make(folder or temporary.default_folder(), _create_private)
        with file:
            weakref.finalize(source := Source(name, str(path)), temporary.remove, path)
            yield source, file
    except OSError as error:
        if error.filename and "assoc-" not in str(error.filename):  # From the caller's generator.
            raise
        raise InputError(
            f"Cannot copy {name} to a temporary file ({error.strerror}): "
            "point --temp-dir or TMPDIR at a folder with room."
        ) from None


def spooled(name: str, stream: BinaryIO) -> Source:
    with spool(name) as (source, file):
        shutil.copyfileobj(stream, file)
    return source
