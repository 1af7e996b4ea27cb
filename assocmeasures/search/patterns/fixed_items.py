"""Tells from a pattern alone whether all its matches share their first or their second item."""

from collections.abc import Callable, Iterable

import regex

from assocmeasures.search.patterns.syntax import Choice, Condition, Node, Repeat, Test, Token
from assocmeasures.text.blocks import FOLDED

_LITERAL = regex.compile(r"(?:[^\\.^$*+?()\[\]{}|]|\\\W)+")


def fixed_items(tree: Node, attributes: tuple[str, ...], keep_case: bool) -> list[str | None]:
    """For each item of the pair, the one value that the pattern allows it, if it has only one."""
    return [
        _shared(_value(token.condition, attribute, keep_case) for token in tokens)
        for tokens, attribute in zip(_item_tokens(tree), attributes, strict=True)
    ]


def only_marked_token(tree: Node) -> Token | None:
    """If the pattern has one, which no match can skip."""
    marked = [token for token in _tokens(tree) if token.mark]
    return marked[0] if len(marked) == 1 and _marks(tree, min) else None


def _item_tokens(tree: Node) -> tuple[list[Token], list[Token]]:
    """The tokens that may give the first item, and those that may give the second."""
    firsts, lasts = _edge(tree, 0), _edge(tree, -1)
    marked = [token for token in _tokens(tree) if token.mark]
    least, most = _marks(tree, min), _marks(tree, max)
    if most < 2:
        return firsts, marked if least else marked + lasts
    if least == len(marked) == 2:
        return marked[:1], marked[1:]
    return firsts + marked, lasts + marked


def _tokens(node: Node) -> list[Token]:
    if isinstance(node, Token):
        return [node]
    if isinstance(node, Repeat):
        return _tokens(node.part)
    return [token for part in node.parts for token in _tokens(part)]


def _may_be_empty(node: Node) -> bool:
    if isinstance(node, Token):
        return False
    if isinstance(node, Repeat):
        return not node.least or _may_be_empty(node.part)
    return (any if isinstance(node, Choice) else all)(map(_may_be_empty, node.parts))


def _edge(node: Node, side: int) -> list[Token]:
    """The tokens that can start a match (side 0) or end it (side -1)."""
    if isinstance(node, Token):
        return [node]
    if isinstance(node, Repeat):
        return _edge(node.part, side)
    tokens: list[Token] = []
    for part in reversed(node.parts) if side else node.parts:
        tokens += _edge(part, side)
        if not isinstance(node, Choice) and not _may_be_empty(part):
            break
    return tokens


def _marks(node: Node, extreme: Callable[[Iterable[int]], int]) -> int:
    """The least or the most marked tokens in a match."""
    if isinstance(node, Token):
        return int(node.mark > 0)
    if isinstance(node, Repeat):
        marks = _marks(node.part, extreme)
        return marks if node.least else extreme([0, marks])
    counts = [_marks(part, extreme) for part in node.parts]
    return extreme(counts) if isinstance(node, Choice) else sum(counts)


def _value(condition: Condition, attribute: str, keep_case: bool) -> str | None:
    if isinstance(condition, Test):
        return _tested_value(condition, attribute, keep_case)
    values = [_value(part, attribute, keep_case) for part in condition.parts]
    if condition.operator == "&":
        return next(filter(None, values), None)
    return _shared(values) if condition.operator == "|" else None


def _tested_value(test: Test, attribute: str, keep_case: bool) -> str | None:
    # To fix a word is to fix its lemma, but for a few homographs.
    decides = test.attribute == attribute or (test.attribute, attribute) == ("word", "lemma")
    is_folded = test.attribute in FOLDED and not keep_case
    if not decides or not _LITERAL.fullmatch(test.expression) or (test.any_case and not is_folded):
        return None
    value = regex.sub(r"\\(.)", r"\1", test.expression)
    return value.lower() if is_folded else value


def _shared(values: Iterable[str | None]) -> str | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None
