"""Pairs from the matches of a pattern."""

import shlex
from functools import partial

import pyarrow as pa

from assoc_collocations.options import Pairing
from assoc_collocations.study import Pairs, Study
from assocmeasures import UsageError
from assocmeasures.corpus import Needs, Reading
from assocmeasures.engine import Marginals, names_in
from assocmeasures.search import Pattern

_ADJACENT_WORDS = r'".*[\p{L}\p{N}].*"{2}'


def _refuse_fixed_item(first: str | None, second: str | None) -> None:
    """The matches are all that is counted, so nothing would show what happens without that item."""
    if (fixed := first or second) is None:
        return
    way = (
        f"keep its rows with --node {shlex.quote(fixed)}"
        if first
        else f"look for it in the column w2. For the words before it, use --node "
        f"{shlex.quote(fixed)} --left 1 in place of the pattern"
    )
    raise UsageError(
        f"In every match of the pattern, the {'first' if first else 'second'} item is {fixed!r}, "
        "so there is nothing to compare it with. Let that token match others too, as [] does, "
        f"and {way}. To count the matches alone, use -m frequency."
    )


def pattern_of(pairing: Pairing, reading: Reading) -> Pattern:
    cql = _ADJACENT_WORDS if pairing.pattern is None else pairing.pattern
    pair = tuple(names_in(pairing.pair)) or (reading.attribute,) * 2
    longest, nested = pairing.match == "longest", pairing.nested or "keep"
    return Pattern(cql, pair, longest=longest, keep_case=reading.keep_case, nested=nested)


def score(study: Study) -> pa.Table:
    text, pairing = study.text, study.pairing
    pattern = pattern_of(pairing, text.reading)
    if any(scorer.name != "frequency" for scorer in study.engine.scorers):
        _refuse_fixed_item(*pattern.fixed_items())
    [merge] = text.scan(Needs(pattern.attributes)).merges(
        partial(pattern.counter, pairing.fixedness), least=study.least
    )
    marginals = Marginals.of_sums(*merge.margins)
    remedy = "check the pattern's values against the corpus's; each must match a whole attribute"
    study.describe(merge.words, marginals.f1, marginals.n, "match of the pattern", remedy)
    return study.score(merge, marginals, partial(Pairs.of, fixedness=pairing.fixedness))
