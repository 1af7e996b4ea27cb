"""Takes the text that a browser shows out of HTML."""

import re
from collections.abc import Mapping

from assocmeasures.corpus.markup.running_text import RunningText, names, spaced

PARAGRAPH = "\n\n"
MOST_OPEN = 20_000
"""lxml looks through all the open elements at each end tag. Old pages leave thousands open."""
_ALWAYS_OPEN = len(["html", "body"])

WITHIN_WORDS = names(
    "a abbr b bdi bdo big cite code del dfn em font i ins kbd mark nobr rb rp rt ruby s samp "
    "small span strike strong sub tt u var wbr"
)
_HIDDEN = names(
    "script style title template noscript iframe noembed noframes svg rt rp del annotation "
    "annotation-xml"
)
_BLOCKS = names(
    "address article aside blockquote body button caption center dd details div dl dt fieldset "
    "figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre "
    "section summary table td textarea th tr ul"
)
# A script reveals a hidden page. The others are empty, but lxml puts what follows within them.
_NEVER_HIDING = names("html body embed source track wbr")
_ENDED_BY = {"p": _BLOCKS - {"button"}, "svg": _BLOCKS, "rt": {"rb"}, "rp": {"rb"}}
"""Start tags that end an element in a browser, but not in lxml."""
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_TAG = re.compile(
    r"</(p|div|span|a|b|i|em|strong|li|td|h\d|body)>|<br\s*/?>|<(a|img|p|div|span)\s+[\w-]+=", re.I
)
_BREAKS = {"end-of-p": PARAGRAPH, "end-of-body": PARAGRAPH, "end-of-br": "\n"}


class TooDeepError(Exception):
    """More than `MOST_OPEN` elements are open."""


def html_tag_in(text: str) -> str | None:
    """A tag that leaves little doubt, unlike the <s> and <unk> of ready-made tokens."""
    return found[0] if "<" in text and (found := _TAG.search(text)) else None


def _is_hidden(tag: str, attributes: Mapping[str, str]) -> bool:
    if not attributes or tag in _HIDDEN or tag in _NEVER_HIDING:
        return tag in _HIDDEN
    is_marked = attributes.get("hidden", "until-found") != "until-found"
    return is_marked or bool(_NOT_DISPLAYED.search(attributes.get("style", "")))


class Page:
    """The target to which lxml hands the elements and the text of a page."""

    def __init__(self) -> None:
        self.held: list[str] = []
        self.data = self.held.append

    def begin(self, first_line: int) -> None:
        self.text = RunningText()
        self.open = ["html", "body"]
        self.line = self.text_line = first_line
        """The line that lxml has come to, and that in which the next text starts."""
        self.hidden: tuple[int, int] | None = None
        """The place in `open` of the outermost hidden element, and its line."""
        self.tags = self._pre = 0
        self.is_muted = self.has_ended = self._is_raised = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if self.is_muted:
            return
        self._at_tag()
        if self.hidden and tag in _ENDED_BY.get(self.open[self.hidden[0]], ()):
            self.hidden = self.hidden if "foreignobject" in self.open else None
        if not self.hidden:
            if tag == "br":
                self.text.add(self.line, "\n")
            elif tag == "sup":
                self._is_raised = True
            elif attributes and "href" in attributes:  # The links of a menu often touch.
                self.text.part()
            else:
                self._mark(tag)
            if _is_hidden(tag, attributes):
                self.hidden = len(self.open), self.line
        self.open.append(tag)
        if len(self.open) > MOST_OPEN + _ALWAYS_OPEN:
            raise TooDeepError
        self._pre += tag == "pre"

    def end(self, tag: str) -> None:
        if self.is_muted:
            return
        self._at_tag()
        self.open.pop()
        self._pre -= tag == "pre"
        self._is_raised &= tag != "sup"
        if self.hidden and self.hidden[0] == len(self.open):
            self.hidden = None
        if not self.hidden:
            self._mark(tag)

    def comment(self, text: str) -> None:
        self._at_tag()
        mark = text.lower()
        self.has_ended = mark == "end-of-page"
        if mark == "end-of-body":
            self.hidden = None
        if mark in _BREAKS and not self.hidden and self.text.last != "\n":
            self.text.add(self.line, _BREAKS[mark])

    def close(self) -> None:
        """Hand on the text since the latest tag."""
        data = "".join(self.held)
        self.held.clear()
        first, self.text_line = self.text_line, self.text_line + data.count("\n")
        if self.hidden:
            return
        # Raised letters end 1st and Mlle. Anything else is the mark of a note.
        last = self.text.last
        if self._is_raised and not (data[:1].islower() and (last.isdigit() or last.isupper())):
            self.text.part()
        self._is_raised = False
        if self._pre:
            for number, line in enumerate(data.splitlines(keepends=True), first):
                self.text.add(number, line)
        else:
            self.text.add(first, spaced(data))

    def _at_tag(self) -> None:
        if self.held:
            self.close()
        self.tags += 1
        self.text_line = self.line

    def _mark(self, tag: str) -> None:
        if tag in _BLOCKS:
            self.text.add(self.line, PARAGRAPH)
        elif tag not in WITHIN_WORDS:
            self.text.part()
