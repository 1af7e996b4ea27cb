"""Keeps the names of the user's folders out of what is stored and shared.

Only the paths that were opened are known, so a word such as "and/or" is never taken for one.
"""

import os
import re

from assocmeasures.base.messages import counted

_public: dict[str, str] = {}
"""Each path as our messages spell it, and what may be said in its place."""


def _has_folder(text: str) -> bool:
    return "/" in text or os.sep in text


def remember_file(path: str) -> None:
    if _has_folder(path):
        _public[path] = os.path.basename(path)


def remember_folder(path: str, files: int) -> None:
    """A folder, which ends in a slash so that it cannot be taken for a word, or a glob."""
    if _has_folder(path):
        _public[path] = counted(files, "file")


def without_folders(text: str) -> str:
    if text in _public or not _has_folder(text):
        return _public.get(text, text)
    if not (paths := [path for path in list(_public) if path in text]):
        return text
    choices = "|".join(map(re.escape, sorted(paths, key=len, reverse=True)))
    return re.sub(rf"(?<![\w/\\])(?:{choices})(?![\w/\\])", lambda found: _public[found[0]], text)
