"""Tells an index from a folder of texts."""

import os

ENDING = ".assoc"
MANIFEST = "assoc-index.json"


def is_index(path: str | os.PathLike[str]) -> bool:
    """By its manifest, whatever it is called. One that has lost it is known by its parts."""
    names = (MANIFEST, "attribute-0.ids.bin")
    return any(os.path.isfile(os.path.join(os.path.expanduser(path), name)) for name in names)
