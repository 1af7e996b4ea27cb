"""Parses the formats of tagged corpora into tokens and marks."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeAlias
from xml.sax.saxutils import unescape

from assocmeasures.base.errors import InputError
from assocmeasures.base.messages import counted, warn
from assocmeasures.corpus.options import Reading
from assocmeasures.engine.options import names_in
from assocmeasures.text.blocks import DOCUMENT, HEAD, SENTENCE
from assocmeasures.text.tokenizers import is_final, is_punctuation

Token: TypeAlias = dict[str, str]
Event: TypeAlias = tuple[int, Token | int]
"""A line's number, and a token's attributes or a mark."""
EMPTY_SENTENCE = DOCUMENT - 1
"""No mark of a block, but it keeps aligned texts in step."""
BLANK_LINE = DOCUMENT - 2
"""No mark of a block either, but it ends a document under `--documents block`."""
STRUCTURE = "open elements"
"""A token's attribute, on request: the attributes of the elements around it, as JSON."""
NO_LEMMA = frozenset(
    {"", "_", "-", "--", "|", "<unknown>", "<UNKNOWN>", "<unk>", "@card@", "@ord@"}
)
"""What taggers write for a word whose lemma they do not know, and TreeTagger for a number."""


@dataclass(frozen=True)
class Lines:
    """A file that is being parsed, and its first 64 KB."""

    name: str
    sample: str
    numbered: Iterable[tuple[int, str]]
    reading: Reading
    with_structure: bool

    def fault(self, number: int, cause: str) -> InputError:
        return InputError(f"{self.name}, line {number}: {cause}")


@dataclass(frozen=True)
class Format:
    """`attributes` are those of every token. With `features`, a token may have more."""

    name: str
    parse: Callable[[Lines], Iterator[Event]]
    attributes: Callable[[Reading], list[str]]
    features: bool = False


def _ends_sentence(word: str) -> bool:
    return is_punctuation(word) and is_final(word)


def _conllu_sentence(lines: Lines, rows: list[tuple[int, list[str]]]) -> Iterator[Event]:
    for place, (number, (own, word, lemma, upos, pos, features, head, deprel, *_)) in enumerate(
        rows, 1
    ):
        if own != str(place):
            raise lines.fault(
                number, f"the id {own!r:.20} should be {place}. Number the words from 1."
            )
        if head != "_" and not (head.isdecimal() and len(head) < 9 and int(head) <= len(rows)):
            raise lines.fault(
                number, f"the head {head!r:.20} is no word of this sentence. Correct it."
            )
        offset = 0 if head == "_" or not int(head) else int(head) - place
        token = {"word": word, "lemma": lemma, "upos": upos, "pos": pos, "deprel": deprel}
        pairs = (feature.partition("=") for feature in features.split("|"))
        named = {name: value for name, _, value in pairs if value and name not in token}
        yield number, token | named | {HEAD: str(offset)}
    if rows:
        yield rows[-1][0], SENTENCE


def _conllu(lines: Lines) -> Iterator[Event]:
    rows: list[tuple[int, list[str]]] = []
    document = ""
    for number, line in lines.numbered:
        fields = line.strip(" ").split("\t")
        is_comment = line.startswith("#")
        if not line.strip() or fields[0] == "1" or line.startswith("# newdoc"):
            yield from _conllu_sentence(lines, rows)
            rows = []
        if line.startswith("# newdoc"):
            # Some treebanks repeat the id before each of a document's sentences.
            previous, document = document, line.partition("=")[2].strip()
            if not document or document != previous:
                yield number, DOCUMENT
        elif not line.strip():
            yield number, BLANK_LINE
        if is_comment or not line.strip():
            continue
        if len(fields) < 10 or any(fields[10:]):
            raise lines.fault(
                number,
                f"this line has {counted(len(fields), 'column')}, and CoNLL-U has 10. "
                "Separate them with tabs, or name another --input-format.",
            )
        if not re.fullmatch(r"\d+[-.]\d+", fields[0]):  # A range or an empty node.
            rows.append((number, fields))
    yield from _conllu_sentence(lines, rows)


_TAG = re.compile(r"<([/?!]?)([^\W\d][\w.:-]*|--)(\s.*)?/?>|<!.*>")
_ATTRIBUTE = re.compile(r"""([^\s=<>"']+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")
_ENTITIES = {"&quot;": '"', "&apos;": "'"}


def _tags(line: str) -> list[re.Match[str]]:
    """The tags that make up a line. A token such as `<` has columns, and no attributes."""
    line = line.strip()
    if not line.startswith("<") or ("\t" in line and "=" not in line):
        return []
    tags = [_TAG.fullmatch(part) for part in re.split(r"(?<=>) *(?=<)", line)]
    return list(filter(None, tags)) if all(tags) else []


def _follow(tag: re.Match[str], elements: list[tuple[str, dict[str, str]]]) -> None:
    """Keep a list of the open elements. One that is opened again is taken to have ended."""
    if tag[1] in ("", "/") and tag[2] and not tag[0].endswith("/>"):
        same = [i for i, (name, _) in enumerate(elements) if name == tag[2]]
        if same and (tag[1] or tag[2].lower() in ("text", "doc", "p", "s")):
            del elements[same[-1]]
        if not tag[1]:
            found = _ATTRIBUTE.findall(tag[3] or "")
            elements.append((tag[2], {k: unescape("".join(v), _ENTITIES) for k, *v in found}))


def _vertical(lines: Lines) -> Iterator[Event]:
    names = names_in(lines.reading.columns)
    # Without <s>, sentences end as in plain text.
    has_sentences = re.search(r"^\s*<s[\s>]", lines.sample, re.MULTILINE | re.IGNORECASE)
    checked = is_empty = False
    elements: list[tuple[str, dict[str, str]]] = []
    structure = {STRUCTURE: "[]"} if lines.with_structure else {}
    for number, line in lines.numbered:
        if tags := _tags(line):
            for tag in tags:
                if structure:
                    _follow(tag, elements)
                    structure[STRUCTURE] = json.dumps(elements)
                if (element := (tag[2] or "").lower()) in ("text", "doc"):
                    yield number, DOCUMENT
                elif element == "s":
                    empty = tag[0].endswith("/>") or (is_empty and tag[1] == "/")
                    yield number, EMPTY_SENTENCE if empty else SENTENCE
                    is_empty = not tag[1] and not empty
                elif element == "p" and not has_sentences:
                    yield number, SENTENCE
        elif line.strip():
            is_empty = False
            fields = (unescape(line, _ENTITIES) if "&" in line else line).split("\t")
            if not checked:
                checked = True
                _check_columns(lines, number, "\t".join(fields).strip().split("\t"), names)
            token = {n: f.strip() or "_" for n, f in zip(names, fields, strict=False) if n != "_"}
            yield number, token | structure if structure else token
            if not has_sentences and _ends_sentence(token.get("word", "")):
                yield number, SENTENCE
        else:
            yield number, BLANK_LINE
            if not has_sentences:
                yield number, SENTENCE


def _check_columns(lines: Lines, number: int, fields: list[str], names: list[str]) -> None:
    if len(fields) == 1 and " " in fields[0] and len(names) > 1:
        raise lines.fault(
            number, "a vertical file has one token a line. Separate its columns with tabs."
        )
    if len(fields) > len(names):
        shown = " ".join(f"{n}={f}" for n, f in zip_longest(names, fields, fillvalue="?"))
        warn(
            f"{lines.name} has {len(fields)} columns, but --columns names {len(names)} "
            f"({shown}). Check that each name is over the right one."
        )


def _word_and_tag(lines: Lines) -> Iterator[Event]:
    separator = str(lines.reading.tagged)
    for number, line in lines.numbered:
        for item in line.split():
            word, _, tag = item.rpartition(separator)
            if not word or not tag:
                raise lines.fault(
                    number, f"{item!r:.40} is not word{separator}TAG. Tag it, or correct --tagged."
                )
            yield number, {"word": word, "pos": tag}
            if _ends_sentence(word):
                yield number, SENTENCE
        if lines.reading.line_breaks != "space" or not line.strip():
            yield number, SENTENCE
        if not line.strip():
            yield number, BLANK_LINE


CONLLU = Format(
    "CoNLL-U",
    _conllu,
    lambda _: ["word", "lemma", "upos", "pos", "deprel", HEAD],
    features=True,
)
VERTICAL = Format(
    "vertical",
    _vertical,
    lambda reading: [name for name in names_in(reading.columns) if name != "_"],
)
WORD_AND_TAG = Format("word and tag", _word_and_tag, lambda _: ["word", "pos"])
_BY_NAME = {"conllu": CONLLU, "vertical": VERTICAL, "vrt": VERTICAL, "vert": VERTICAL}


def format_of(suffix: str, reading: Reading) -> Format | None:
    """None is plain text."""
    if reading.tagged:
        return WORD_AND_TAG
    named = reading.input_format
    return _BY_NAME.get(suffix[1:] if named == "auto" else named)
