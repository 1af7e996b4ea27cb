"""Figures for papers. The modules of this package need matplotlib, which is an extra."""

from importlib.util import find_spec

from assocmeasures.base.errors import AssocError, how_to_install


def can_draw() -> bool:
    return find_spec("matplotlib") is not None


def need_matplotlib(what: str) -> None:
    if not can_draw():
        raise AssocError(f"{what} needs matplotlib: {how_to_install('plot')}.")
