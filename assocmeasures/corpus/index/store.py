"""The folder of an index: its manifest, and its parts by name."""

import json
import os
import re
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from assocmeasures.base.errors import InputError
from assocmeasures.corpus.index.parts import TYPES, Entry, Part, check_files, damaged
from assocmeasures.files.indexes import MANIFEST
from assocmeasures.files.sources import unreadable

FORMAT, VERSION = "assocmeasures index", 1


def _checksum(manifest: Mapping[str, Any]) -> int:
    rest = {name: value for name, value in manifest.items() if name != "checksum"}
    return zlib.crc32(json.dumps(rest, sort_keys=True, separators=(",", ":")).encode())


def manifest_text(facts: Mapping[str, Any], parts: Mapping[str, Entry]) -> str:
    entries = {name: parts[name]._asdict() for name in sorted(parts)}
    manifest = {"format": FORMAT, "version": VERSION, **facts, "parts": entries}
    return json.dumps(manifest | {"checksum": _checksum(manifest)}, indent=1) + "\n"


def _manifest(name: str, text: bytes) -> dict[str, Any]:
    try:
        manifest = json.loads(text)
    except (ValueError, RecursionError):
        raise damaged(name, f"{MANIFEST} is not whole") from None
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise damaged(name, f"{MANIFEST} does not describe an index")
    if isinstance(version := manifest.get("version"), int) and version > VERSION:
        raise InputError(
            f"The index {name} has version {version} of the format, and this release reads only "
            f"up to version {VERSION}. Upgrade assocmeasures, or make it anew with assoc index."
        )
    if manifest.get("checksum") != _checksum(manifest):
        raise damaged(name, f"{MANIFEST} does not match its checksum")
    return manifest


class Store:
    """An index that has been opened. `facts` is its manifest. A part is mapped on first use."""

    def __init__(self, name: str, folder: Path) -> None:
        self.name, self.folder = name, Path(os.path.abspath(folder))
        self._parts: dict[str, Part] = {}
        try:
            self._text = (folder / MANIFEST).read_bytes()
            self.facts = _manifest(name, self._text)
            # A later release may add parts of other types, which this one has no use for.
            self._entries = {
                part: Entry(said["type"], said["length"], said["salt"])
                for part, said in self.facts["parts"].items()
                if said["type"] in TYPES and re.fullmatch(r"\w[\w.-]*", part)
            }
            for part, entry in self._entries.items():
                check_files(name, folder, part, entry)
        except FileNotFoundError:
            raise damaged(name, f"{MANIFEST} is missing") from None
        except OSError as error:
            raise unreadable(name, error) from None

    def __getstate__(self) -> dict[str, Any]:
        """A cluster's workers map the parts for themselves."""
        return vars(self) | {"_parts": {}}

    def __contains__(self, part: str) -> bool:
        return part in self._entries

    def __getitem__(self, part: str) -> Part:
        if part not in self._entries:
            raise damaged(self.name, f"it has no part {part}")
        if part not in self._parts:
            try:
                self._check_unchanged()
                self._parts[part] = Part(self.name, self.folder, part, self._entries[part])
            except OSError as error:
                raise unreadable(self.name, error) from None
        return self._parts[part]

    def strings(self, name: str) -> pa.Array:
        bounds, text = self[f"{name}.bounds"].read(), self[f"{name}.text"].read()
        if bounds[0] or bounds[-1] != len(text) or (bounds[1:] < bounds[:-1]).any():
            raise damaged(self.name, f"the bounds of {name} are out of order")
        buffers = [None, pa.py_buffer(bounds.astype(np.int64, copy=False)), pa.py_buffer(text)]
        return pa.Array.from_buffers(pa.large_string(), len(bounds) - 1, buffers)

    def release(self) -> None:
        for part in list(self._parts.values()):
            part.release()

    def _check_unchanged(self) -> None:
        if (self.folder / MANIFEST).read_bytes() != self._text:
            raise InputError(f"The index {self.name} was made anew while open: open it again.")
