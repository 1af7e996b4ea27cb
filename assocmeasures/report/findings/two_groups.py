"""Two groups that were each set against the other give one contrast twice, once from each side."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assocmeasures.report.findings.ranking import Ranking

_SIGNED = {"llr", "chi2", "log_ratio", "log_odds", "bias", "lrc"}
"""The measures of which only the sign changes when the two samples change places."""


def from_the_first_side(findings: Ranking) -> pa.Table | None:
    """All rows as the first group has them, or None if the result is not of this kind."""
    counts = findings.sample_counts
    if len(findings.groups) != 2 or len(findings.group_columns) != 1 or not counts:
        return None
    table = findings.result.drop_columns(findings.group_columns)
    first, second = map(table.take, findings.groups.values())
    sizes = [[own[name][0].as_py() for name in counts[1::2]] for own in (first, second)]
    if sizes[0] != sizes[1][::-1]:  # Others were in the rest, or there was a reference.
        return None
    is_new = pc.invert(pc.is_in(second["word"], value_set=first["word"].combine_chunks()))
    if not len(second := second.filter(is_new)):
        return first
    shown = [findings.scale, *filter(None, [findings.with_interval])]
    if not _SIGNED.issuperset(scale.name for scale in shown):
        return None
    other = dict(zip(counts, np.roll(counts, 2).tolist(), strict=True))
    negated = {scale.name: scale.name for scale in shown}
    negated |= {"ci_low": "ci_high", "ci_high": "ci_low"}
    for place, name in enumerate((original := second).column_names):
        if name in other:
            second = second.set_column(place, name, original[other[name]])
        elif negated.get(name) in original.column_names:
            second = second.set_column(place, name, pc.negate(original[negated[name]]))
    return pa.concat_tables([first, second.cast(first.schema)])
