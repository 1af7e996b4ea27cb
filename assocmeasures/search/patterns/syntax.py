"""Parses a pattern into a tree."""

from dataclasses import dataclass
from typing import NoReturn, TypeAlias

import regex

from assocmeasures.base.errors import UsageError
from assocmeasures.text.expressions import why_too_long

NAMED = {
    "verb-noun": '[upos="VERB"] [upos="ADV"]? [upos="DET"]{0,2} [upos="ADJ"]* [upos="NOUN"]',
    "adj-noun": '[upos="ADJ"] [upos="ADJ"]* [upos="NOUN"]',
    "noun-noun": '[upos="NOUN"] [upos="NOUN"]',
    "adv-adj": '[upos="ADV"] [upos="ADJ"]',
    "verb-adp": '[upos="VERB"] [upos="ADP"]',
}
MOST_TOKENS = 200
"""In a pattern whose counted repeats are written out."""
_MOST_DEPTH = 50


@dataclass(frozen=True)
class Test:
    attribute: str
    expression: str
    any_case: bool


@dataclass(frozen=True)
class Logic:
    """`&` or `|` of its parts, or `!` of its one part. `&` of nothing is true."""

    operator: str
    parts: tuple["Condition", ...]


@dataclass(frozen=True)
class Token:
    """`mark` tells the tokens with `@` apart, and is 0 for the others."""

    condition: "Condition"
    mark: int = 0


@dataclass(frozen=True)
class Row:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Choice:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Repeat:
    part: "Node"
    least: int
    most: int | None


Condition: TypeAlias = Test | Logic
Node: TypeAlias = Token | Row | Choice | Repeat

_STRING = r""""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'"""
_REPEATS: dict[str, tuple[int, int | None]] = {"?": (0, 1), "*": (0, None), "+": (1, None)}


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.at, self.depth = regex.sub(r"[\t\r\n]", " ", text), 0, 0

    def fail(self, problem: str, at: int | None = None) -> NoReturn:
        at = len(self.text) - len(self.text[self.at :].lstrip()) if at is None else at
        raise UsageError(
            f"The pattern does not parse at character {at + 1}: {problem}.\n"
            f"  {self.text}\n  {' ' * at}^"
        )

    def take(self, expression: str) -> regex.Match[str] | None:
        match = regex.compile(rf"\s*(?:{expression})").match(self.text, self.at)
        self.at = match.end() if match else self.at
        return match

    def opens(self, expression: str) -> bool:
        """Enter one more level, if the text has this next."""
        if not self.take(expression):
            return False
        self.depth += 1
        if self.depth > _MOST_DEPTH:
            self.fail(f"nest at most {_MOST_DEPTH} levels")
        return True

    def close(self, bracket: str) -> None:
        if not self.take(regex.escape(bracket)):
            self.fail(f"expected {bracket}")
        self.depth -= 1

    def choice(self) -> Node:
        parts = [self.row()]
        while self.take(r"\|"):
            parts.append(self.row())
        return Choice(tuple(parts))

    def row(self) -> Node:
        parts = [self.repeat()]
        while not self.take(r"(?=[|);]|within\b|$)"):
            parts.append(self.repeat())
        return Row(tuple(parts))

    def repeat(self) -> Node:
        part, start = self.element(), self.at
        if symbol := self.take(r"([?*+])"):
            return Repeat(part, *_REPEATS[symbol[1]])
        if not self.take(r"\{"):
            return part
        counts = self.take(r"(?=[\s,]*\d)(\d{0,9})\s*(,?)\s*(\d{0,9})\s*\}")
        if not counts or (counts[3] and not counts[2]):
            self.fail("expected counts, as in {2}, {0,2} or {1,}")
        least = int(counts[1] or 0)
        most = int(counts[3]) if counts[3] else None if counts[2] else least
        if most is not None and most < max(least, 1):
            self.fail("the last count must be at least 1, and at least the first", start)
        return Repeat(part, least, most)

    def element(self) -> Node:
        mark = self.at if self.take("@") else 0  # Its place makes a mark unique.
        if not mark and self.opens(r"\("):
            group = self.choice()
            self.close(")")
            return group
        if self.opens(r"\["):
            condition = Logic("&", ()) if self.take(r"(?=\])") else self.any_of()
            self.close("]")
            return Token(condition, mark)
        if not self.take(r"(?=[\"'])"):
            names = "" if self.at else f", or one of the names {', '.join(NAMED)}"
            self.fail(f'expected a token, such as [upos="NOUN"], [] or "word"{names}')
        return Token(self.value("word"), mark)

    def any_of(self) -> Condition:
        parts = [self.all_of()]
        while self.take(r"\|"):
            parts.append(self.all_of())
        return Logic("|", tuple(parts))

    def all_of(self) -> Condition:
        parts = [self.test()]
        while self.take("&"):
            parts.append(self.test())
        return Logic("&", tuple(parts))

    def test(self) -> Condition:
        if self.opens("!"):
            negated = Logic("!", (self.test(),))
            self.depth -= 1
            return negated
        if self.opens(r"\("):
            inner = self.any_of()
            self.close(")")
            return inner
        name = self.take(r"(\w[\w:]*(?:\[\w+\](?=\s*!?=))?)") or self.fail(
            "expected an attribute's name"
        )
        operator = self.take(r"(!?=)") or self.fail("expected = or !=")
        test = self.value(name[1])
        return test if operator[1] == "=" else Logic("!", (test,))

    def value(self, attribute: str) -> Test:
        string = self.take(_STRING) or self.fail("expected a value between two straight quotes")
        group = 1 if string[1] is not None else 2
        if reason := why_too_long(string[group]):
            self.fail(f"this value {reason}", string.start(group))
        try:
            regex.compile(string[group])
        except (regex.error, OverflowError, RecursionError, ValueError) as error:
            self.fail(f"this is no regular expression ({error})", string.start(group))
        flags = self.take(r"%(\w*)")
        if flags and flags[1] != "c":
            self.fail("the only flag is %c", flags.start(1))
        return Test(attribute, string[group], any_case=bool(flags))


def _extent(node: Node) -> tuple[int, int]:
    """The tokens of a pattern with its repeats written out, and the most marks in one match."""
    if isinstance(node, Token):
        return 1, int(node.mark > 0)
    if isinstance(node, Repeat):
        tokens, marks = _extent(node.part)
        return max(tokens, 1) * max(node.least, node.most or 1), marks
    sizes, counts = zip(*map(_extent, node.parts), strict=True)
    return sum(sizes), sum(counts) if isinstance(node, Row) else max(counts)


def parse(text: str) -> Node:
    parser = _Parser(NAMED.get(text.strip().lower().replace("_", "-"), text))
    tree = parser.choice()
    # No match crosses the end of a sentence in any case.
    if parser.take(r"within\b") and not parser.take(r"(?:s|sentence|<s\s*/?>)(?!\w)"):
        parser.fail("expected s, since a match always lies within one sentence")
    if not parser.take(r";?\s*$"):
        parser.fail("expected the pattern's end")
    tokens, marks = _extent(tree)
    if tokens > MOST_TOKENS:
        raise UsageError(f"The pattern has over {MOST_TOKENS} tokens with its repeats: use * or +.")
    if marks > 2:
        raise UsageError("The pattern marks more than two tokens with @, but a pair has two.")
    return tree
