"""Finds installed fonts for the characters that matplotlib's own font lacks."""

from contextlib import suppress
from functools import cache

from matplotlib.font_manager import FontProperties, findSystemFonts, fontManager, get_font

FONT = "DejaVu Sans"


def _lacking(family: str, characters: set[str]) -> set[str]:
    with suppress(OSError, RuntimeError, ValueError):  # A broken font, or one of bitmaps.
        # matplotlib logs a complaint if a family lacks the weight that is asked for.
        weights = [entry.weight for entry in fontManager.ttflist if entry.name == family]
        wanted = FontProperties(family=[family], weight=400 if 400 in weights else max(weights))
        font = get_font(fontManager.findfont(wanted, fallback_to_default=False))
        font.set_size(10, 72)
        return {character for character in characters if not font.get_char_index(ord(character))}
    return characters


@cache
def _families() -> list[str]:
    """Sans-serif first. matplotlib's list is cached, and misses a font that was just installed."""
    for path in sorted(set(findSystemFonts()) - {entry.fname for entry in fontManager.ttflist}):
        with suppress(OSError, RuntimeError, ValueError):
            fontManager.addfont(path)
    # A font of last resort has a box for every character.
    names = {
        n for n in fontManager.get_font_names() if "lastresort" not in n.lower().replace(" ", "")
    }
    return sorted(names, key=lambda name: ("Sans" not in name, name))


def fonts_for(text: str) -> tuple[list[str], list[str]]:
    """The further fonts that a text needs, and its characters that none has."""
    fonts, missing = [], _lacking(FONT, set(filter(str.isprintable, text)))
    for family in _families() if missing else ():
        if missing and (rest := _lacking(family, missing)) != missing:
            fonts.append(family)
            missing = rest
    return fonts, sorted(missing)
