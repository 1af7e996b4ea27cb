"""Keeps the names of the user's folders out of what is stored and shared.

Only the paths that the call has opened are known, so "and/or" is never taken for one.
"""

import os
import re
from collections import ChainMap

from assocmeasures.base.messages import counted, current_call
from assocmeasures.registry.loading import plugin_paths


def _has_folder(text: str) -> bool:
    return "/" in text or os.sep in text


def remember_file(path: str) -> None:
    if _has_folder(path):
        current_call().paths[path] = os.path.basename(path)


def remember_folder(path: str, files: int) -> None:
    """A folder, which ends in a slash so that it cannot be taken for a word, or a glob."""
    if _has_folder(path):
        current_call().paths[path] = counted(files, "file")


def without_folders(text: str) -> str:
    if not _has_folder(text):
        return text
    plugins = {path: os.path.basename(path) for path in plugin_paths() if _has_folder(path)}
    public = ChainMap(current_call().paths, plugins)
    if text in public:
        return public[text]
    if not (paths := [path for path in list(public) if path in text]):
        return text
    choices = "|".join(map(re.escape, sorted(paths, key=len, reverse=True)))
    return re.sub(rf"(?<![\w/\\])(?:{choices})(?![\w/\\])", lambda found: public[found[0]], text)
