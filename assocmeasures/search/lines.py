"""The text around some hits, as it is spelt. It costs only what those hits cost."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.base.arrays import Bools, Bytes, Ints, to_numpy
from assocmeasures.corpus.lookup import Tokens
from assocmeasures.search.hits import Hits
from assocmeasures.search.matching import Found
from assocmeasures.text.blocks import GAP

LONGEST_SENTENCE = 1000
"""Tokens on each side. A text without full stops must not be copied whole for each hit."""

_QUOTED_WIDTH = 80
_BYTES_A_CHARACTER = 4
_BYTES_AT_ONCE = 1 << 24
_ODD_SPACE = r"  |[\t-\r\x1c-\x1f\x85\x{2028}\x{2029}]|[^ \P{Zs}]"
_CLOSING_MARKS = r"^[^\s\pZ\pL\pN]*"


def _text(value: str) -> pa.Scalar:
    return pa.scalar(value, pa.large_string())


def _character_start(text: Bytes, offsets: Ints) -> Ints:
    offsets = np.clip(offsets, 0, len(text))
    for _ in range(_BYTES_A_CHARACTER - 1):
        is_inside = text.take(offsets, mode="clip") >> 6 == 0b10
        offsets = offsets - (is_inside & (offsets < len(text)))
    return offsets


def substrings(tokens: Tokens, starts: Ints, stops: Ints) -> pa.Array:
    """Ranges of a text's bytes, which may overlap. Neither end falls within a character."""
    text = tokens.text(starts - _BYTES_A_CHARACTER, stops + 1)
    starts, stops = (_character_start(text, own.astype(np.int64)) for own in (starts, stops))
    sizes = np.maximum(stops - starts, 0)
    data = pa.LargeListViewArray.from_arrays(starts, sizes, pa.array(text)).flatten()
    offsets = pa.py_buffer(np.r_[0, np.cumsum(sizes)] + data.offset)
    return pa.LargeStringArray.from_buffers(len(sizes), offsets, data.buffers()[1])


def _nearest(parts: pa.Array, side: int) -> pa.Array:
    """Of each list, the part next to the node: the last on the left, or the first on the right."""
    offsets = to_numpy(parts.offsets)
    return parts.values.take(offsets[1:] - 1 if side < 0 else offsets[:-1])


def _within_passage(texts: pa.Array, side: int) -> pa.Array:
    return _nearest(pc.split_pattern(texts, "\n", max_splits=1, reverse=side < 0), side)


def _first_characters(texts: pa.Array, side: int, count: int) -> pa.Array:
    """So many, counted outward from the node."""
    if side < 0 and count:
        return pc.utf8_slice_codeunits(texts, -count)
    return pc.utf8_slice_codeunits(texts, 0, count)


def single_spaced(texts: pa.Array) -> pa.Array:
    texts = pc.utf8_trim_whitespace(texts)
    is_odd = pc.match_substring_regex(texts, _ODD_SPACE)
    mended = pc.binary_join(pc.utf8_split_whitespace(texts.filter(is_odd)), _text(" "))
    return pc.replace_with_mask(texts, is_odd, mended)


def context(tokens: Tokens, edges: Ints, side: int, width: int) -> tuple[pa.Array, pa.Array]:
    """Up to `width` characters of the passage on the side -1 or 1, and whether it goes on.

    It is cut between words where it can be.
    """
    far = edges.astype(np.int64) + side * _BYTES_A_CHARACTER * (width + 1)
    texts = substrings(tokens, far, edges) if side < 0 else substrings(tokens, edges, far)
    texts = _first_characters(_within_passage(texts, side), side, width + 1)
    is_cut = pc.greater(pc.utf8_length(texts), width)
    words = _nearest(pc.utf8_split_whitespace(texts, max_splits=1, reverse=side > 0), side)
    is_one_word = pc.or_(pc.equal(words, texts), pc.equal(pc.binary_length(words), 0))
    shorter = _first_characters(texts.filter(is_one_word), side, width)
    return pc.if_else(is_cut, pc.replace_with_mask(words, is_one_word, shorter), texts), is_cut


def _sentence_ends(tokens: Tokens, edges: Ints, side: int) -> Ints:
    """The position of the nearest mark on one side that ends a sentence."""
    ends, waiting = edges.copy(), np.arange(len(edges))
    for _ in range(LONGEST_SENTENCE):
        ends[waiting] += side
        if not len(waiting := waiting[tokens.ids(ends[waiting]) >= GAP]):
            break
    return ends


def _sentence(tokens: Tokens, hits: Found, starts: Ints, stops: Ints) -> tuple[pa.Array, pa.Array]:
    """A full stop, and a quotation mark right after it, belong to the sentence that they end."""
    marks = _sentence_ends(tokens, hits.start, -1)
    begins = np.where(marks < 0, 0, tokens.spans(np.maximum(marks, 0))[1])
    left = substrings(tokens, begins, starts)
    left = pc.if_else(marks < 0, left, pc.replace_substring_regex(left, _CLOSING_MARKS, ""))
    ends = tokens.spans(_sentence_ends(tokens, hits.stop - 1, 1))[1]
    after = substrings(tokens, ends, ends + 16 * _BYTES_A_CHARACTER)
    closing = pc.extract_regex(after, f"(?P<marks>{_CLOSING_MARKS})").field("marks")
    right = pc.binary_join_element_wise(substrings(tokens, stops, ends), closing, _text(""))
    return _within_passage(left, -1), _within_passage(right, 1)


def quotations(tokens: Tokens, found: Found, is_whole: Bools) -> pa.Array:
    """Each hit in its sentence where `is_whole`, and else with some words on each side."""
    first, stop = (
        np.minimum(found.start, found.other_start),
        np.maximum(found.stop, found.other_stop),
    )
    starts, stops = tokens.spans(first)[0], tokens.spans(stop - 1)[1]
    sentences = _sentence(
        tokens,
        found._replace(start=first, stop=stop).take(is_whole),
        starts[is_whole],
        stops[is_whole],
    )
    parts = [substrings(tokens, starts, stops)]
    for side, edges, whole in zip((-1, 1), (starts, stops), sentences, strict=True):
        text, is_cut = context(tokens, edges, side, _QUOTED_WIDTH)
        marked = pc.binary_join_element_wise(*(text, _text("…"))[::side], _text(""))
        text = pc.replace_with_mask(pc.if_else(is_cut, marked, text), pa.array(is_whole), whole)
        parts = [*parts, text] if side > 0 else [text, *parts]
    return single_spaced(pc.binary_join_element_wise(*parts, _text("")))


def spelt(hits: Hits) -> tuple[Ints, Ints]:
    """Where the hits start and stop in their text."""
    return hits.tokens.spans(hits.start)[0], hits.tokens.spans(hits.stop - 1)[1]


def _lines(hits: Hits, width: int | None) -> pa.RecordBatch:
    tokens, (starts, stops) = hits.tokens, spelt(hits)
    if width is None:
        left, right = _sentence(tokens, hits.found, starts, stops)
    else:
        left, right = (context(tokens, *side, width)[0] for side in ((starts, -1), (stops, 1)))
    texts = map(single_spaced, (left, substrings(tokens, starts, stops), right))
    return pa.record_batch([*tokens.origins(hits.start), *texts], SCHEMA.names).cast(SCHEMA)


SCHEMA = pa.schema(
    {"file": pa.string(), "line": pa.int64()}
    | dict.fromkeys(("left", "node", "right"), pa.string())
)


def lines_of(hits: Hits, width: int | None) -> pa.Table:
    """For hits with their places: `width` characters on each side, or else the whole sentence."""
    step = _BYTES_AT_ONCE // (_BYTES_A_CHARACTER * (width or LONGEST_SENTENCE)) + 1
    parts = np.split(np.arange(len(hits)), range(step, len(hits), step)) if len(hits) else []
    return pa.Table.from_batches([_lines(hits.take(rows), width) for rows in parts], SCHEMA)
