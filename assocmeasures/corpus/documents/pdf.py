"""Takes the running text out of a PDF."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import listed
from assocmeasures.files.sources import Source

_NUMBER = re.compile(r"\d+")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:page )?\d{1,4}(?: ?(?:/|of) ?\d+)?[ –—\])-]*")
_LEAST_REPEATS = 3
"""Two pages may start or end alike by chance."""
_FULL_LINE = 0.75
"""Of the page's width in characters. Letters differ in width, so full lines differ this much."""

Page = list[str]


def _pages(source: Source) -> tuple[list[Page], list[int]]:
    """The lines of each page, and the numbers of the pages that have only images."""
    import pypdf

    # It logs each flaw that it mends, and Python prints that if there is no handler.
    if not (logger := logging.getLogger("pypdf")).handlers:
        logger.addHandler(logging.NullHandler())
    pages, scanned = [], []
    with source.binary() as file:
        try:
            for number, page in enumerate(pypdf.PdfReader(file).pages, 1):
                text = page.extract_text().replace("\0", "")
                pages.append([line.strip() for line in text.splitlines() if line.strip()])
                if not pages[-1] and page.images:
                    scanned.append(number)
        except pypdf.errors.FileNotDecryptedError:
            raise InputError(
                f"{source.name} is encrypted with a password: save a copy without one."
            ) from None
        except Exception as error:  # A damaged file raises errors of any kind.
            raise InputError(
                f"{source.name} is a PDF that is damaged or cut short, so its text cannot be read "
                f"({error!s:.80}): fetch it again, or save it anew."
            ) from None
    return pages, scanned


def _without_margins(pages: list[Page]) -> list[Page]:
    """Without page numbers, and without the first or last lines that many pages share."""
    for _ in range(2):  # A page may have both a title and a number there.
        for edge in (0, -1):
            bodies: defaultdict[str, set[str]] = defaultdict(set)
            for page in filter(None, pages):
                bodies[_NUMBER.sub("0", page[edge])].add(_NUMBER.sub("0", "".join(page)))
            pages = [
                (page[:-1] if edge else page[1:]) if _has_margin(page, edge, bodies) else page
                for page in pages
            ]
    return pages


def _has_margin(page: Page, edge: int, bodies: dict[str, set[str]]) -> bool:
    if len(page) < 2:
        return False
    line = page[edge]
    is_running = len(bodies[_NUMBER.sub("0", line)]) >= _LEAST_REPEATS and _is_title(line)
    return is_running or bool(_PAGE_NUMBER.fullmatch(line))


def _is_title(line: str) -> bool:
    """Pages of a novel may well end in the same "he said."."""
    return bool(_NUMBER.search(line)) or line.isupper() or not line.endswith(tuple('.!?"”'))


def _width(page: Page) -> int:
    return sorted(map(len, page))[len(page) * 3 // 4]


def _ends_paragraph(line: str, below: str, width: int) -> bool:
    """A PDF marks no paragraphs. One ends where the next word would have fitted, as a heading."""
    has_room = len(line) + 1 + len(below.partition(" ")[0]) < _FULL_LINE * width
    return has_room and not below[:1].islower() and not line.endswith(("-", ","))


def pdf_text(source: Source) -> Iterator[tuple[int, str]]:
    """Each line with its page's number. A blank line follows a paragraph."""
    pages, scanned = _pages(source)
    if not any(pages):
        raise InputError(
            f"{source.name} has no text. If it is a scanned PDF, its pages are images: "
            "run OCR on it first, as with ocrmypdf."
        )
    if 2 * len(scanned) > len(pages):  # Fewer are plates or covers.
        raise InputError(
            f"{source.name} is mostly scanned, with no text on the pages "
            f"{listed(list(map(str, scanned)), 5)}: run OCR on it first, as with ocrmypdf."
        )
    lines: list[tuple[int, str, int]] = []
    for number, page in enumerate(_without_margins(pages), 1):
        width = _width(page) if page else 0
        lines += [(number, line, width) for line in page]
    for (number, line, width), (_, below, _) in zip(lines, [*lines[1:], (0, "", 0)], strict=False):
        yield number, line + ("\n\n" if _ends_paragraph(line, below, width) else "\n")
