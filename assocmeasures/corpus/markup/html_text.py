"""Takes the text that a browser shows out of HTML."""

import re
from collections import Counter
from html.parser import HTMLParser

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import warn
from assocmeasures.corpus.markup.running_text import RunningText, names, spaced

LONGEST_TAG = 1 << 25
"""Characters of one tag, comment or script. An image within a page can have millions."""
PARAGRAPH = "\n\n"

WITHIN_WORDS = names(
    "a abbr b bdi bdo big cite code del dfn em font i ins kbd mark nobr rb rp rt ruby s samp "
    "small span strike strong sub tt u var wbr"
)
_HIDDEN = names("script style title template noscript svg rt rp del annotation annotation-xml")
_BLOCKS = names(
    "address article aside blockquote body button caption center dd details div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre "
    "section summary table td textarea th tr ul"
)
_EMPTY = names("area base br col embed hr img input link meta param source track wbr")
# The elements that need no end tag, and the start tags that end them.
_ENDED_BY = {
    **dict.fromkeys(("p", "svg"), _BLOCKS - {"button", "option", "textarea"}),
    **dict.fromkeys(("dt", "dd"), names("dt dd")),
    **dict.fromkeys(("td", "th"), names("td th tr")),
    **dict.fromkeys(("rt", "rp"), names("rt rp rb")),
    **{name: names(name) for name in ("li", "tr", "option")},
}
_MAY_STAY_OPEN = _ENDED_BY.keys() - {"svg"}
_NESTING = names("ul ol dl table foreignobject")
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_TAG = re.compile(
    r"</(p|div|span|a|b|i|em|strong|li|td|h\d|body)>|<br\s*/?>|<(a|img|p|div|span)\s+[\w-]+=", re.I
)


def html_tag_in(text: str) -> str | None:
    """A tag that leaves little doubt, unlike the <s> and <unk> of ready-made tokens."""
    return found[0] if "<" in text and (found := _TAG.search(text)) else None


def _is_hidden(tag: str, attributes: dict[str, str | None]) -> bool:
    if tag in _HIDDEN or tag in ("html", "body"):  # A script reveals a hidden page.
        return tag in _HIDDEN
    is_marked = attributes.get("hidden", "until-found") != "until-found"
    return is_marked or bool(_NOT_DISPLAYED.search(attributes.get("style") or ""))


class Html(HTMLParser):
    def __init__(self, name: str, first_line: int = 1) -> None:
        super().__init__()
        self.text = RunningText()
        self._name, self._lines_above = name, first_line - 1
        self._open: list[str] = []
        self._depths = Counter[str]()
        self._hidden: tuple[int, int] | None = None
        """The place in `_open` of the outermost hidden element, and its line."""
        self._hides_text = self._is_raised = False

    @classmethod
    def pieces_of(cls, text: str, name: str, first_line: int = 1) -> list[tuple[int, str]]:
        """For HTML that stands within another file."""
        parser = cls(name, first_line)
        parser.take(text)
        parser.take("")
        return parser.text.pieces

    @property
    def _line(self) -> int:
        return self._lines_above + self.getpos()[0]

    def take(self, text: str) -> None:
        """More of the file, or nothing at its end."""
        try:
            self.feed(text or "\n")
            # At the end, the parser would try each < of an open tag or comment anew.
            is_open = len(self.rawdata) > LONGEST_TAG or (not text and self.rawdata.count("<") > 1)
            if not is_open and not text:
                self.close()
        except AssertionError:  # Its way to refuse a marked section.
            is_open = True
        tag = self._open[self._hidden[0]] if self._hidden else None
        if is_open or (not text and tag and tag not in _MAY_STAY_OPEN):
            line = self._hidden[1] if self._hidden else self._line
            raise InputError(
                f"{self._name}, line {line}: {f'<{tag}>' if tag else 'a tag or comment'} is not "
                "closed, so the text after it would be lost. Close it, or fetch the page again."
            )

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._hidden:
            place = self._hidden[0]
            ends = tag in _ENDED_BY.get(self._open[place], ())
            if tag == "body" or (ends and _NESTING.isdisjoint(self._open[place : place + 100])):
                self._close_from(place)
        attributes = dict(attrs)
        if tag not in _EMPTY:
            if not self._hidden and _is_hidden(tag, attributes):
                self._mark(tag)
                self._hidden, self._hides_text = (len(self._open), self._line), False
            self._open.append(tag)
            self._depths[tag] += 1
        if not self._hidden:
            self._is_raised |= tag == "sup"
            if tag == "br":
                self.text.add(self._line, "\n")
            elif "href" in attributes:  # The links of a menu often touch.
                self.text.part()
            elif tag != "sup":
                self._mark(tag)

    def handle_endtag(self, tag: str) -> None:
        place = 0 if tag in ("body", "html") else len(self._open)
        if self._depths[tag]:
            place = next(i for i in reversed(range(len(self._open))) if self._open[i] == tag)
        if self._hidden and self._hides_text and place < self._hidden[0]:
            hidden = self._open[self._hidden[0]]
            if hidden not in _MAY_STAY_OPEN:
                warn(
                    f"{self._name}, line {self._hidden[1]}: <{hidden}> is not closed, so the text "
                    f"up to line {self._line} is left out with it. Close it, if that should count."
                )
        self._close_from(place)
        self._is_raised &= tag != "sup"
        if not self._hidden:
            self._mark(tag)

    def handle_data(self, data: str) -> None:
        if self._hidden:
            self._hides_text |= not data.isspace()
            return
        # Raised letters end 1st and Mlle. Anything else is the mark of a note.
        last = self.text.last
        if self._is_raised and not (data[:1].islower() and (last.isdigit() or last.isupper())):
            self.text.part()
        self._is_raised = False
        lines = data.splitlines(keepends=True) if self._depths["pre"] else [spaced(data)]
        for number, line in enumerate(lines, self._line):
            self.text.add(number, line)

    def _mark(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.text.add(self._line, PARAGRAPH)
        elif tag not in WITHIN_WORDS:
            self.text.part()

    def _close_from(self, place: int) -> None:
        while len(self._open) > place:
            self._depths[self._open.pop()] -= 1
        if self._hidden and self._hidden[0] >= place:
            self._hidden = None
