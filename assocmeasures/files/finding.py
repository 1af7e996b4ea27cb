"""Finds the files that names, folders, globs and archives stand for."""

import os
import re
import stat
import sys
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from zipfile import ZipInfo

from assocmeasures.base import messages
from assocmeasures.base.errors import InputError, UsageError
from assocmeasures.files import folders, packing
from assocmeasures.files.binaries import (
    OPEN_DOCUMENT,
    START_BYTES,
    WORD,
    WORKBOOK,
    kind_by_members,
    kind_by_start,
)
from assocmeasures.files.packing import Archive, Packing
from assocmeasures.files.reusable import ReusablePath
from assocmeasures.files.skipping import Skipped
from assocmeasures.files.sources import (
    HELD_BYTES,
    PathLike,
    Source,
    identity_of,
    spooled,
    unreadable,
)
from assocmeasures.files.walking import files_of, is_hidden, stands_for_files

_ENCRYPTED = 1
"""The flag of a zip archive's member."""
_ABOUT_THE_TEXTS = re.compile(
    r"((?i:read[-_ ]?me([-_]\w+)?|licen[cs]e|copying)|LICEN[CS]E[-_][-\w]+)(\.\w+)*"
)


def _is_about_the_texts(name: str) -> bool:
    return bool(_ABOUT_THE_TEXTS.fullmatch(os.path.basename(name)))


def _note_left_out(names: list[str]) -> None:
    if names:
        for name in names:
            folders.remember_file(name)
        messages.note(f"Left out as a README or a licence: {messages.listed(names)}.")


def _spelt(name: str) -> str:
    return name.encode(errors="surrogateescape").decode(errors="replace")


def shown_name(path: PathLike) -> str:
    """How messages spell a path. A folder ends in a slash."""
    name = _spelt(os.fspath(path))
    if name == "-":
        return "standard input"
    return os.path.join(name, "") if os.path.isdir(os.path.expanduser(path)) else name


def _as_it_lies(name: str) -> Source:
    """A file, a named pipe, or `-` for standard input."""
    if name == "-":
        messages.current_call().listener.reading(sys.stdin.fileno(), "standard input")
        source = spooled("standard input", sys.stdin.buffer)
        return replace(source, keeps=source)
    folders.remember_file(spelt := _spelt(name))
    path = os.path.expanduser(name)
    path = path if os.path.isabs(path) else os.path.join(os.getcwd(), path)
    try:
        status = os.stat(path)
    except OSError as error:
        raise unreadable(spelt, error) from None
    if stat.S_ISREG(status.st_mode):
        messages.current_call().listener.reading(path, spelt)
        return Source(spelt, path, known_identity=identity_of(path, status))
    with Source(spelt, path).binary() as stream:
        return replace(source := spooled(spelt, stream), keeps=source)


def _contents(source: Source, skipped: Skipped, depth: int = 0) -> Iterator[Source]:
    """The file as it is, or what it unpacks to."""
    start = source.start(max(START_BYTES, HELD_BYTES + 1))
    layer, is_zip = packing.compression_of(start), start.startswith((b"PK\3\4", b"PK\5\6"))
    if not layer and not is_zip:
        if kind := kind_by_start(start):
            yield replace(source, binary_kind=kind)
        else:
            yield source.holding(start) if messages.is_within_a_job() else source
        return
    if depth == packing.MOST_LAYERS:
        raise InputError(
            f"{source.name} is an archive within archives, more than {depth} deep: unpack it first."
        )
    outer = source.packing or Packing(source.size(), packing.allowed_size(source.size()))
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
        is_read = kind in (WORD, WORKBOOK, OPEN_DOCUMENT)
        if is_read and sum(member.file_size for member in members) > allowed:
            raise packing.too_large(source.name, "save it as plain text or CSV first")
        yield replace(source, binary_kind=kind)
        return
    # Where a name was added to an archive twice, the later one replaces the earlier.
    named = {f"{source.name}/{m.filename}": m for m in members if _is_visible_file(m)}
    texts = {name: m for name, m in named.items() if not _is_about_the_texts(name)} or named
    _note_left_out([name for name in named if name not in texts])
    if (total := sum(member.file_size for member in texts.values())) > allowed:
        raise packing.too_large(source.name)
    for name, member in texts.items():
        share = allowed * member.file_size // max(total, 1)
        inner = Packing(member.compress_size, share, (archive, member))
        with skipped.if_invalid():
            folders.remember_file(name)
            if member.flag_bits & _ENCRYPTED:
                raise InputError(f"{name} is locked with a password: unpack it first.")
            offset = member.header_offset
            found = replace(
                source,
                name=name,
                packing=inner,
                known_identity=(packed.identity, offset),
                member_offset=offset,
            )
            yield from _contents(found, skipped, depth)


def _is_visible_file(member: ZipInfo) -> bool:
    """A link holds only the name of another member."""
    if not member.filename or member.is_dir() or stat.S_ISLNK(member.external_attr >> 16):
        return False
    parts = member.filename.replace("\\", "/").split("/")
    return not any(is_hidden(part) for part in parts if part.strip("."))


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


def _texts_of(name: str) -> list[str]:
    """A file that is named outright always counts."""
    if not stands_for_files(name):
        return [name]
    files = files_of(name)
    others = dict.fromkeys(filter(_is_about_the_texts, files))
    if not (texts := [file for file in files if file not in others]):
        cause = (
            f", except {messages.listed(files)}, which is left out unless named" if files else ""
        )
        raise InputError(f"No file is in or matches {name}{cause}. Check the name and the folder.")
    _note_left_out(list(map(_spelt, others)))
    folders.remember_folder(shown_name(name), len(texts))
    return texts


def _each_once(files: list[Source]) -> list[Source]:
    """A file keeps its own name rather than a link's, since metadata and dates go by the name."""
    kept: dict[Hashable, Source] = {}
    repeats = []
    for file in files:
        first = kept.setdefault(file.identity, file)
        if first is file:
            continue
        if os.path.islink(first.path) and not os.path.islink(file.path):
            repeats.append(kept.pop(file.identity).name)
            kept[file.identity] = file
        else:
            repeats.append(file.name)
    if repeats:
        names = messages.listed(list(dict.fromkeys(repeats)))
        messages.note(
            "These files were given more than once, under the same or another name, and are "
            f"counted once: {names}."
        )
    return list(kept.values())


def all_sources(
    paths: Sequence[PathLike], skip_invalid: bool = False, unopened: bool = False
) -> list[Source]:
    """With `unopened`, only zip archives are looked into. `opened` does it for the others."""
    names = [os.fspath(path) for path in paths]
    if names.count("-") > 1:
        raise UsageError("Standard input can be read only once: give - once.")
    files: list[Source] = []
    skipped = Skipped(skip_invalid)
    for match in (match for name in names for match in _texts_of(name)):
        try:
            files.append(_as_it_lies(match))
        except InputError as fault:
            if not os.path.lexists(match):
                raise
            skipped.add(fault)
    sources: list[Source] = []
    empty = []
    for file in _each_once(files):
        before = len(sources) + len(skipped.faults)
        with skipped.if_invalid():
            waits = unopened and not file.name.lower().endswith(".zip")
            sources += [file] if waits else list(_contents(file, skipped))
        if len(sources) + len(skipped.faults) == before:
            empty.append(file.name)
    skipped.report("file", any_left=bool(sources))
    if empty and (not sources or empty[0] in names):
        raise InputError(f"No file is in or matches {empty[0]}: check the name and the folder.")
    return sources


def opened(files: list[Source], skip_invalid: bool) -> list[Source]:
    """What some files unpack to. One that has been opened before stays as it is."""
    sources: list[Source] = []
    skipped = Skipped(skip_invalid)
    for file in files:
        with skipped.if_invalid():
            sources += [file] if file.packing else list(_contents(file, skipped))
    skipped.report("file", any_left=bool(sources))
    if not sources:
        raise InputError(f"No file is in {files[0].name}: check the name and the folder.")
    return sources
