"""Notices text in a script that puts no spaces between words."""

import re

import regex

from assocmeasures.base.messages import warn

_CJK = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_SOUTHEAST_ASIAN = r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_FAR_EAST = re.compile("[\u0e00-\u1fff\u2e80-\U0003ffff]")
_RUN = regex.compile(f"{_CJK}+|{_SOUTHEAST_ASIAN}+")
_LONGER_THAN_A_WORD = regex.compile(f"{_CJK}{{5,}}|{_SOUTHEAST_ASIAN}{{13,}}")


def warn_if_unsegmented(name: str, sample: str) -> bool:
    sample = sample[:8192]
    # Each such letter takes three bytes. This spares most files the slow searches.
    if len(sample.encode(errors="replace")) < 1.2 * len(sample) or not _FAR_EAST.search(sample):
        return False
    letters, in_long_runs = (
        len("".join(runs.findall(sample))) for runs in (_RUN, _LONGER_THAN_A_WORD)
    )
    if is_unsegmented := 2 * in_long_runs > letters > len(sample) / 10:
        warn(
            f"{name} looks like Chinese, Japanese or Thai without spaces, so whole clauses count "
            "as words. First segment it (as with jieba, fugashi or PyThaiNLP) so that spaces part "
            "the words, or name a tokenizer plugin: docs/plugins.md shows one."
        )
    return is_unsegmented
