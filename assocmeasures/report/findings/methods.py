"""The sentences of a methods paragraph that several jobs share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from assocmeasures.base.messages import counted
from assocmeasures.report.findings.base import in_words
from assocmeasures.report.findings.scales import Scale

CORRECTIONS = {
    "bh": "corrected for the false discovery rate (Benjamini and Hochberg 1995)",
    "holm": "corrected for multiple tests by Holm's method (Holm 1979)",
    "bonferroni": "corrected for multiple tests by Bonferroni's method",
    "none": "not corrected for multiple tests",
}
_OF_SIDE = " on the side where they are commoner, or all that it has"
_CUT_OFFS = {
    "min_freq": "a count of at least {:,}{of_what}",
    "min_marginal": "items with a count of at least {:,} each",
    "min_docs": "at least {:,} documents{of_side}",
    "max_q": "q ≤ {}",
}
_PRIORS = {
    None: "added to each cell",
    "proportional": "added to each cell on average, in proportion to the sizes of the two groups",
    "paper": "added for each pair of words, as by Valentini et al. (2023)",
}
_ENDS = {None: "the top", "high": "the high end", "low": "the low end", "both": "each end"}
_DOCUMENTS = {"file": "file", "block": "block of text between blank lines", "line": "line"}


def reading(corpus: Mapping[str, Any]) -> Iterator[str]:
    """From the settings of a corpus."""
    if where := corpus.get("where"):
        yield f"Only the texts with {in_words(where)} were read."
    if corpus["attribute"] != "word":
        yield f"The attribute {corpus['attribute']} of each token was counted."
    elif str(corpus["tokenizer"]).lower() == "whitespace":
        yield "Tokens were taken as they stand in the text, one sentence a line."
    else:
        case = "kept in their case" if corpus["keep_case"] else "lower-cased"
        yield f"Words were {case}, and punctuation was not counted."
        if corpus["tokenizer"].lower() != "words":
            yield f"The tokenizer was {corpus['tokenizer']}."
    if column := corpus["document_column"]:
        yield f"All texts with the same {column} were one document."
    elif unit := _DOCUMENTS.get(corpus["documents"]):
        yield f"Each {unit} was a document."
    if corpus["split_clitics"]:
        yield "Clitics were split off as in the British National Corpus."
    if language := corpus.get("language"):
        yield f"The text was tokenised by the rules for the language {language}."
    if corpus.get("split_hyphens"):
        yield "Words were split at hyphens."
    if corpus.get("keep_elisions"):
        yield "Elided words, as in l'eau, were kept with the next word."
    if corpus["lemmas"]:
        yield f"Forms were replaced by their lemmas from {corpus['lemmas']}."
    if stop_list := corpus["stopwords"]:
        yield f"A stop list of {counted(len(stop_list), 'word')} removed rows after the counting."


def measures(scales: Sequence[Scale]) -> Iterator[str]:
    for scale in scales:
        source = f", after {scale.citation}" if scale.citation else ""
        lead = "Scores are" if scale is scales[0] else "A further score is"
        meaning = f": {scale.description}" if scale.description else ""
        yield f"{lead} {scale.name}{source}{meaning}."
    if any("O11" in scale.description or "O " in scale.description for scale in scales):
        yield (
            "O and E are the observed and expected counts of the 2x2 table, R and C its row and "
            "column totals, and N its grand total."
        )


def smoothing(settings: Mapping[str, Any], scales: Sequence[Scale]) -> Iterator[str]:
    raw = [scale.name for scale in scales if scale.raw_counts]
    if (amount := settings.get("smoothing")) and len(raw) < len(scales):
        but = f", except for {in_words(raw)}" if raw else ""
        yield f"A pseudo-count of {amount:g} was {_PRIORS[settings.get('prior')]}{but}."


def selection(settings: Mapping[str, Any], of_what: str = "") -> Iterator[str]:
    """`of_what` follows the count that `--min-freq` tests."""
    if by := settings.get("by"):
        yield f"The texts were grouped by {by}, and each group was scored on its own."
    # Pairs have no sides, and only their results have this setting.
    of_side = "" if "min_marginal" in settings else _OF_SIDE
    if kept := [
        text.format(settings[name], of_what=of_what, of_side=of_side)
        for name, text in _CUT_OFFS.items()
        if settings.get(name)
    ]:
        yield f"Rows were kept if they had {in_words(kept)}."
    if top := settings.get("top"):
        whose = "Each group's" if by else "The"
        yield f"{whose} list was cut to {counted(top, 'row')} at {_ENDS[settings.get('side')]}."
