"""Figures for papers. The modules of this package need matplotlib, which is an extra."""

from importlib.util import find_spec


def can_draw() -> bool:
    return find_spec("matplotlib") is not None
