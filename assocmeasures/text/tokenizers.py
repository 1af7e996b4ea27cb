"""What a word is, and where a sentence ends.

A tokenizer sees only the distinct chunks of a corpus, many at a time, joined by `CHUNK_END`.
It rewrites them with a space between words, `GAP` for punctuation and `STOP` for a sentence's end.
For patterns, punctuation keeps its spelling instead, as a token of its own.
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from assocmeasures.base.errors import AssocError
from assocmeasures.registry.hookspecs import Tokenizer
from assocmeasures.text.line_breaks import JOINED, common_breaks

CHUNK_END, GAP, STOP = "\0", "\x1f", "\n"

_SPACE = re.compile("[\x1c-\x1f\xa0\u1680\u2000-\u200a\u202f\u205f\u3000\t\v\f\r]")
_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")  # As grep --color leaves in a file.
_TOKEN = regex.compile(r"[^\0\s\x1f]+")
_LOOSE_JOINER = regex.compile(
    r"[\u200c\u200d](?![\p{L}\p{M}\p{N}])|(?<![\p{L}\p{M}\p{N}\u200c\u200d])[\u200c\u200d]"
)
_WORD = r"""
    [\p{L}\p{N}] [\p{L}\p{M}\p{N}]*+
    (?:
        (?: ['\-\u200c\u200d]        # One inner apostrophe, hyphen, joiner or non-joiner,
          | (?<=\d) [.,] (?=\d)      # the mark within a number,
          | (?<=[lL]) · (?=[lL])     # the dot of the Catalan l·l,
          | (?<=\p{Hebrew}) " (?=\p{Hebrew}++(?!")) )  # or the gershayim of a Hebrew acronym,
        [\p{L}\p{M}\p{N}]++          # and the word goes on.
    )*+
"""
_PUNCTUATION = regex.compile(rf"(?:{_WORD}) (*SKIP)(*FAIL) | [^\0\n\ ]", regex.VERBOSE)
# Text that was split before it came, as the BNC's was, has clitics that stand alone.
_LONE_CLITIC = r"'(?i:s|re|ve|ll|d|m) (?![\p{L}\p{M}\p{N}'])"
_PUNCTUATION_BUT_CLITICS = regex.compile(
    rf"(?:{_WORD} | {_LONE_CLITIC}) (*SKIP)(*FAIL) | [^\0\n\ ]", regex.VERBOSE
)
_LETTER = regex.compile(r"[\p{L}\p{N}]")
_TITLES = "mr|mrs|ms|messrs|mme|mlle|dr|prof|rev|hon|st|mt|jr|sr|capt|col|lt|sgt|vs|cf|viz"
_FINAL = regex.compile(
    rf"""
    [\p{{Sentence_Terminal}}…]
    (?: (?<! \. )
      | (?<= \p{{Ll}}{{2}} \. ) (?= \p{{Lu}} \p{{Ll}} )  # A missing space: "end.Next".
      | (?! [\p{{L}}\p{{N}},;:] )                        # Not "3.5", "example.org" or "etc.,",
        (?<! (?<! [\p{{L}}\p{{M}}\p{{N}}'] )
             (?: (?i:{_TITLES})                          # nor after a title,
               | (?!I) \p{{Lu}}                          # an initial,
               | \p{{L}} \. \p{{L}} ) \. )               # or "e.g." and "U.S.".
    )
    """,
    regex.VERBOSE,
)
# Most chunks are words in ASCII among marks that need no context, and can be marked byte by byte.
_SIMPLE = r"""^([][()"/%$,;:]|[[:alnum:]]+(['-][[:alnum:]]+)*)*(\.[)"]*)?\x00$"""
_SEEMS_SIMPLE = rf"\d,\d|(?i)\b({_TITLES}|[a-z])\."
_SIMPLE_MARKS = bytes.maketrans(b'][()"/%$,;:.', (11 * GAP + STOP).encode())
_MANY_CHARACTERS = 2000
_CLITIC = regex.compile(
    r"""
    (?<= [\p{L}\p{M}\p{N}] )
    (?= (?: n't | '(?:s|re|ve|ll|d|m) )+ (?! [\p{L}\p{M}\p{N}'] ) )
    | (?<= (?<! [\p{L}\p{M}\p{N}'\-] ) (?: can(?=not\b) | (?:gon|wan)(?=na\b) | got(?=ta\b) ) )
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_INNER_APOSTROPHE = regex.compile(r"(?<=[\p{L}\p{M}\p{N}])'(?=[\p{L}\p{M}\p{N}])")
CLITICS = ("n't", "'s", "'re", "'ve", "'ll", "'d", "'m")
_MARK = regex.compile(r"[\p{P}\p{S}]")
_QUOTED = regex.compile(r"""["'“„«] *(?P<word>[^"“”«»]*\w[^"“”«»]*?) *["'”“»]""")
# Without its full stop, another abbreviation may be another word, as "no." and "Ill." are.
_WITH_ITS_STOP = regex.compile(rf"(?P<word>{_TITLES}|etc)\.", regex.IGNORECASE)
_ONLY_PUNCTUATION = regex.compile(r"[\p{P}\p{Sm}\p{Sc}\p{Sk}]+")
_RESPELLINGS = {"’": "'", "‘": "'", "\u2010": "-", "\u2011": "-", "\u200b": " "}
_RESPELLINGS |= {"\u05f3": "'", "\u05f4": '"'}  # Geresh and gershayim, as they are mostly typed.
# These never show: the soft hyphen, the word joiner, the byte-order mark and marks of direction.
_RESPELLINGS |= dict.fromkeys("\u00ad\u2060\ufeff\u200e\u200f\u061c", "")
_RESPELLINGS |= dict.fromkeys(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]), "")
_RESPELLINGS[JOINED.decode()] = ""


def _respell(text: str) -> str:
    for old, new in _RESPELLINGS.items():
        text = text.replace(old, new)
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    if "\u200c" in text or "\u200d" in text:
        text = _LOOSE_JOINER.sub("", text)
    return unicodedata.normalize("NFC", text)


def _fold(text: str, keep_case: bool) -> str:
    if keep_case or text.isascii():
        return text if keep_case else text.lower()
    # From a capital, `lower` picks each sigma by its place. It would give the Turkish İ two dots.
    text = text.replace("σ", "Σ").replace("ς", "Σ").replace("İ", "i").lower()
    return unicodedata.normalize("NFC", text.replace("i\u0307", "i"))


def folded(text: str, keep_case: bool) -> str:
    return _fold(_respell(text), keep_case)


def is_punctuation(token: str) -> bool:
    """For a token of a tagged corpus: whether plain text would find no word in it."""
    return not _LETTER.search(token)


def is_final(punctuation: str) -> bool:
    return bool(_FINAL.search(punctuation))


def _mark_words(chunks: str, punctuation: bool = False, clitics: bool = False) -> str:
    stop, gap = (rf"\g<0>{STOP}", r" \g<0> ") if punctuation else (STOP, GAP)
    marks = _PUNCTUATION_BUT_CLITICS if clitics else _PUNCTUATION
    # Left to itself, `regex` would hand the interpreter's lock to and fro at every match.
    ended = _FINAL.sub(stop, _respell(chunks), concurrent=False)
    return marks.sub(gap, ended, concurrent=False)


def _split(text: bytes) -> pa.Array:
    """Each chunk with its end."""
    offsets = np.r_[0, np.flatnonzero(np.frombuffer(text, np.uint8) == ord(CHUNK_END)) + 1]
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(text)]
    return pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers)


def _text(chunks: pa.Array) -> str:
    _, offsets, text = chunks.buffers()
    return text[: np.frombuffer(offsets, np.int64)[len(chunks)]].to_pybytes().decode()


def _mark_pieces(chunk: str, tokenizer: Tokenizer, punctuation: bool) -> str:
    """Run a plugin's tokenizer on one chunk, and tell its words from its punctuation."""
    try:
        given = tokenizer.function(chunk)
        if isinstance(given, str):  # Each letter would count as a word.
            raise TypeError("it must return a list of strings, not one string")
        pieces = [word for piece in given for word in piece.split()]
    except Exception as error:
        raise AssocError(
            f"The tokenizer {tokenizer.name} failed on {chunk[:40]!r} with {error!r}: "
            "mend it, or use another."
        ) from error
    ends = _FINAL.search(chunk)
    return " ".join(
        (piece + " " if punctuation else GAP) + (STOP if ends and is_final(piece) else "")
        if _ONLY_PUNCTUATION.fullmatch(piece)
        else piece
        for piece in pieces
    )


@dataclass(frozen=True)
class Spelling:
    """How a corpus of plain text is cut into words, and how they are spelt."""

    tokenizer: Tokenizer
    keep_case: bool
    split_clitics: bool
    lemmas: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_verbatim(self) -> bool:
        return self.tokenizer.name == WHITESPACE.name

    @property
    def _knows_words(self) -> bool:
        return self.tokenizer.name in (WORDS.name, APOSTROPHES.name)

    def mark_up(self, chunks: str, punctuation: bool = False) -> str:
        if self._knows_words and not punctuation and len(chunks) > _MANY_CHARACTERS:
            return self._lemmatised(self._many_forms(chunks))
        return self._lemmatised(self._forms(chunks, punctuation))

    def _many_forms(self, chunks: str) -> str:
        """As `_forms`, which sees only the chunks that are not simple."""
        for mark in "–—“”":  # Common, and no more than a slash is.
            chunks = chunks.replace(mark, "/")
        parts = _split(text := (chunks + CHUNK_END).encode())
        is_hard = pc.or_(
            pc.invert(pc.match_substring_regex(parts, _SIMPLE)),
            pc.match_substring_regex(parts, _SEEMS_SIMPLE),
        )
        hard = _split(self._forms(_text(parts.filter(is_hard)), punctuation=False).encode())
        text = (text if self.keep_case else text.lower()).translate(_SIMPLE_MARKS)
        if self.split_clitics or self.tokenizer.name == APOSTROPHES.name:
            text = self.split_further(text.decode()).encode()
        return _text(pc.replace_with_mask(_split(text), is_hard, hard))[:-1]

    def _forms(self, chunks: str, punctuation: bool) -> str:
        chunks = _SPACE.sub(" ", common_breaks(chunks))
        if self.is_verbatim:
            return chunks
        if self._knows_words:
            marked = _mark_words(chunks, punctuation, self.split_clitics)
        else:
            marked = CHUNK_END.join(
                " ".join(_mark_pieces(part, self.tokenizer, punctuation) for part in chunk.split())
                for chunk in _respell(chunks).split(CHUNK_END)
            )
        return _fold(self.split_further(marked), self.keep_case)

    def split_further(self, marked: str) -> str:
        if self.split_clitics:
            marked = _CLITIC.sub(" ", marked)
        if self.tokenizer.name == APOSTROPHES.name:
            marked = _INNER_APOSTROPHE.sub(" ", marked)
        return marked

    def fold(self, text: str) -> str:
        return text if self.is_verbatim else folded(text, self.keep_case)

    def as_counted(self, tokens: str) -> str:
        """Ready-made tokens, folded and as lemmas."""
        return self._lemmatised(self.fold(tokens))

    def _lemmatised(self, text: str) -> str:
        if not self.lemmas:
            return text
        return _TOKEN.sub(lambda form: self.lemmas.get(form[0], form[0]), text)

    def are_punctuation(self, tokens: list[str]) -> list[bool]:
        """Which tokens are the punctuation that `mark_up` was asked to keep."""
        test = is_punctuation if self._knows_words else _ONLY_PUNCTUATION.fullmatch
        return [not self.is_verbatim and bool(test(token)) for token in tokens]

    def normalise(self, entry: str) -> str:
        """A word or phrase as the corpus has it.

        One with punctuation that the tokenizer drops is only folded, and so matches no word:
        c++ must not stand for c.
        """
        if self.is_verbatim:
            return self.as_counted(entry)
        spelt = self.fold(entry)
        if decorated := _QUOTED.fullmatch(spelt) or _WITH_ITS_STOP.fullmatch(spelt):
            entry = spelt = decorated["word"]
        if "*" in entry or self._is_clitic(spelt):
            return self.as_counted(entry)
        if self.loses_marks(entry):
            return spelt
        return " ".join(self.mark_up(entry).split()) or spelt

    def loses_marks(self, entry: str) -> bool:
        """Whether a word or phrase has punctuation that is no part of any token."""
        if self.is_verbatim or self._is_clitic(spelt := self.fold(entry)):
            return False
        forms = self._forms(entry, punctuation=False)
        # A plugin's tokenizer may drop a mark without a trace.
        ends = _MARK.findall(spelt[:1] + spelt[-1:])
        return GAP in forms or STOP in forms or any(mark not in forms for mark in ends)

    def _is_clitic(self, word: str) -> bool:
        return self.split_clitics and word.lower() in CLITICS


WORDS = Tokenizer("words", lambda chunk: _mark_words(chunk).split())
APOSTROPHES = Tokenizer("apostrophes", lambda chunk: _mark_words(chunk).replace("'", " ").split())
WHITESPACE = Tokenizer("whitespace", str.split)
