"""Opens compressed files and the members of zip archives as streams."""

import bz2
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Any

import pyarrow as pa

from assocmeasures.base.errors import InputError

MOST_EXPANSION = 500
"""Text packs to a third or so. More than this many times is refused, above `ALWAYS_ALLOWED`."""
ALWAYS_ALLOWED = 256 << 20
MOST_LAYERS = 4
ENDINGS = re.compile(r"(\.(gz|bz2|xz|zst|zstd))+$", re.IGNORECASE)

_COMPRESSIONS: dict[str, tuple[bytes, Callable[[Any], Any]]] = {
    "gzip": (rb"\x1f\x8b\x08", gzip.open),
    "bzip2": (rb"BZh[1-9](1AY&SY|\x17rE8P\x90)", bz2.open),
    "xz": (rb"\xfd7zXZ\0", lzma.open),
    "zstd": (
        rb"\x28\xb5\x2f\xfd|[P-_]\*M\x18",
        lambda file: pa.CompressedInputStream(file, "zstd"),
    ),
}
_MARKS = re.compile(b"|".join(b"(?P<%b>%b)" % (n.encode(), c[0]) for n, c in _COMPRESSIONS.items()))
DAMAGE = (
    OSError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    ValueError,
    RuntimeError,
)


def compression_of(start: bytes) -> str | None:
    """By a file's first bytes, since downloads often lose or keep an ending wrongly."""
    return found.lastgroup if (found := _MARKS.match(start)) else None


def damaged(name: str, error: Exception) -> InputError:
    if re.search(r"(?i)\.(xls[xmb]|docx|od[st])$", name):  # Zip archives, but not to their users.
        return InputError(f"{name} is damaged or cut short: copy it again, or save it anew.")
    return InputError(f"{name} is damaged or cut short ({error}): fetch it again, or unpack it.")


def allowed_size(packed_size: int) -> int:
    return max(ALWAYS_ALLOWED, MOST_EXPANSION * packed_size)


def too_large(name: str, remedy: str = "unpack it first") -> InputError:
    return InputError(
        f"{name} expands to more than {MOST_EXPANSION} times its size and to more than "
        f"{ALWAYS_ALLOWED >> 20} MB, which no ordinary file does. If you trust it, {remedy}."
    )


class _Reopened(io.RawIOBase):
    """A file that is open only during a read: a corpus may have more archives than can be open."""

    def __init__(self, path: str) -> None:
        self._path, self._place = path, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence == os.SEEK_END:
            offset += os.path.getsize(self._path)
        elif whence == os.SEEK_CUR:
            offset += self._place
        if offset < 0:
            raise OSError("it is too short")
        self._place = offset
        return offset

    def read(self, size: int = -1) -> bytes:
        with open(self._path, "rb") as file:
            file.seek(self._place)
            data = file.read(size)
        self._place += len(data)
        return data


@dataclass(frozen=True)
class Archive:
    """Its members share it, so that its directory is read once."""

    path: str

    @cached_property
    def file(self) -> zipfile.ZipFile:
        return zipfile.ZipFile(_Reopened(self.path))

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return Archive, (self.path,)


@dataclass(frozen=True)
class Packing:
    """Where a file's bytes are: in a member of an archive, and under layers of compression."""

    packed_size: int
    allowed_size: int
    member: tuple[Archive, zipfile.ZipInfo] | None = None
    layers: tuple[str, ...] = ()

    @property
    def likely_size(self) -> int:
        size = self.member[1].file_size if self.member else self.packed_size
        return size * (3 if self.layers else 1)


class Unpacked(io.RawIOBase):
    def __init__(self, name: str, path: str, packing: Packing) -> None:
        self._name, self._room, self._done = name, packing.allowed_size, 0
        self._open = ExitStack()
        self._stream: IO[bytes]
        if packing.member:
            try:
                self._stream = self._open.enter_context(
                    packing.member[0].file.open(packing.member[1])
                )
            except DAMAGE as error:
                raise damaged(name, error) from None
        else:
            self._stream = self._open.enter_context(open(path, "rb"))  # noqa: SIM115
        for layer in packing.layers:
            self._stream = self._open.enter_context(_COMPRESSIONS[layer][1](self._stream))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            data = self._stream.read(len(buffer))
        except DAMAGE as error:
            raise damaged(self._name, error) from None
        buffer[: len(data)] = data
        self._done += len(data)
        if self._done > self._room:
            raise too_large(self._name)
        return len(data)

    def tell(self) -> int:
        return self._done

    def close(self) -> None:
        self._open.close()
        super().close()
