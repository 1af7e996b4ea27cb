"""Finds the files that names, folders, globs and archives stand for."""

import glob
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from assocmeasures import report
from assocmeasures.errors import InputError, UsageError
from assocmeasures.io import packing
from assocmeasures.io.binaries import START_BYTES, kind_by_members, kind_by_start
from assocmeasures.io.files import PathLike, Source, spooled, unreadable
from assocmeasures.io.packing import Archive, Packing
from assocmeasures.io.reusable import ReusablePath
from assocmeasures.io.skipping import Skipped


def _is_leftover(name: str) -> bool:
    """An editor's lock file or backup."""
    return name.startswith("~$") or name.endswith("~") or name[:1] == name[-1:] == "#"


def _is_hidden(name: str) -> bool:
    is_of_system = name.lower() in ("__macosx", "thumbs.db", "desktop.ini")
    return name.startswith(".") or is_of_system or _is_leftover(name)


def _as_it_lies(name: str) -> Source:
    """A file, a named pipe, or `-` for standard input."""
    if name == "-":
        report.listener.reading(sys.stdin.fileno(), "standard input")
        source = spooled("standard input", sys.stdin.buffer)
        return replace(source, keeps=source)
    spelt = name.encode(errors="surrogateescape").decode(errors="replace")
    path = os.path.expanduser(name)
    source = Source(spelt, path if os.path.isabs(path) else os.path.join(os.getcwd(), path))
    if os.path.isfile(source.path):
        report.listener.reading(source.path, spelt)
        return source
    with source.binary() as stream:
        return replace(source := spooled(spelt, stream), keeps=source)


def _contents(source: Source, skipped: Skipped, depth: int = 0) -> Iterator[Source]:
    """The file as it is, or what it unpacks to."""
    start = source.start(START_BYTES)
    layer, is_zip = packing.compression_of(start), start.startswith((b"PK\3\4", b"PK\5\6"))
    if not layer and not is_zip:
        yield replace(source, binary_kind=kind) if (kind := kind_by_start(start)) else source
        return
    if depth == packing.MOST_LAYERS:
        raise InputError(f"{source.name} is packed more than {depth} times over: unpack it first.")
    allowed = max(packing.ALWAYS_ALLOWED, packing.MOST_EXPANSION * source.size())
    outer = source.packing or Packing(source.size(), allowed)
    if layer:
        inner = replace(source, packing=replace(outer, layers=(*outer.layers, layer)))
        yield from _contents(inner, skipped, depth + 1)
    else:
        yield from _members(source, outer.allowed_size, skipped, depth + 1)


def _members(packed: Source, allowed: int, skipped: Skipped, depth: int) -> Iterator[Source]:
    source = packed.unpacked()
    archive = Archive(source.path)
    try:
        members = sorted(archive.file.infolist(), key=lambda member: member.filename)
    except packing.DAMAGE as error:
        raise packing.damaged(source.name, error) from None
    if kind := kind_by_members([member.filename for member in members]):
        yield replace(source, binary_kind=kind)
        return
    members = [
        m for m in members if m.filename and not m.is_dir() and not _is_hidden_path(m.filename)
    ]
    if (total := sum(member.file_size for member in members)) > allowed:
        raise packing.too_large(source.name)
    for member in members:
        share = allowed * member.file_size // max(total, 1)
        inner = Packing(member.compress_size, share, (archive, member))
        with skipped.if_invalid():
            name = f"{source.name}/{member.filename}"
            within = (packed.identity, member.header_offset)
            found = replace(source, name=name, packing=inner, within=within)
            yield from _contents(found, skipped, depth)


def _is_hidden_path(path: str) -> bool:
    return any(_is_hidden(part) for part in path.replace("\\", "/").split("/") if part.strip("."))


def one_source(path: PathLike) -> Source:
    """One file, which may be compressed, or be alone in a zip archive."""
    name = os.fspath(path)
    if isinstance(path, ReusablePath) and path.copy:
        return path.copy
    sources = list(_contents(file := _as_it_lies(name), Skipped(allowed=False)))
    if len(sources) != 1:
        raise InputError(f"{name} holds {len(sources):,} files: unpack it, and name one of them.")
    if isinstance(path, ReusablePath) and file.keeps:
        path.copy = sources[0]
    return sources[0]


def _files_below(folder: str) -> list[str]:
    """The files of a folder and its subfolders, without hidden ones."""

    def fail(error: OSError) -> None:
        raise unreadable(error.filename, error)

    names = []
    for parent, folders, files in os.walk(folder, onerror=fail, followlinks=True):
        here = Path(parent).resolve()
        folders[:] = [
            name
            for name in folders
            if not _is_hidden(name) and not here.is_relative_to(Path(parent, name).resolve())
        ]
        prefix = str(Path(parent, "_"))[:-1]
        names += [prefix + name for name in files if not _is_hidden(name)]
    return sorted(names)


def _matches(name: str) -> list[str]:
    path = os.path.expanduser(name)
    if os.path.isdir(path):
        return _files_below(path)
    if os.path.lexists(path) or not any(symbol in name for symbol in "*?["):
        return [name]
    found = sorted(glob.glob(path, recursive=True))
    found = [match for match in found if not _is_leftover(os.path.basename(match))] or found
    return list(dict.fromkeys(file for match in found for file in _matches(match)))


def all_sources(paths: Sequence[PathLike], skip_invalid: bool = False) -> list[Source]:
    names = [os.fspath(path) for path in paths]
    if names.count("-") > 1:
        raise UsageError("Standard input can be read only once: give - once.")
    sources: list[Source] = []
    files: list[Source] = []
    skipped = Skipped(skip_invalid)
    for name in names:
        before = len(sources) + len(skipped.faults)
        for match in _matches(name):
            try:
                files.append(_as_it_lies(match))
                sources += list(_contents(files[-1], skipped))
            except InputError as fault:
                if not os.path.lexists(match):
                    raise
                skipped.add(fault)
        if len(sources) + len(skipped.faults) == before:
            raise InputError(f"No file is in or matches {name}: check the name and the folder.")
    skipped.report("file", any_left=bool(sources))
    times = Counter(places := [os.path.normpath(file.path) for file in files])
    if repeats := sorted({f.name for f, at in zip(files, places, strict=True) if times[at] > 1}):
        report.warn(f"Given more than once, and counted each time: {report.listed(repeats)}.")
    return sources
