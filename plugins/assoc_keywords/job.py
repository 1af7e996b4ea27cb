"""The rows of a table are the target and the reference, and column 1 is the word."""

from typing import Literal

import pyarrow as pa

from assoc_keywords.comparison import Comparison
from assoc_keywords.nodes import with_nodes_read
from assoc_keywords.options import SCORING, SIDES, UNITS, Sides, Units
from assoc_keywords.sides import opened_sides
from assocmeasures.corpus import Resources
from assocmeasures.counting import OpenCorpus
from assocmeasures.engine import Engine, SampleScoring, Words, asked_unit
from assocmeasures.tables import job_function, stamped


@job_function
def keywords(
    target: object,
    reference: object = None,
    *,
    stopwords: Words | None = None,
    documents: Literal["none", "stretch"] | None = None,
    sides: Sides = SIDES,
    units: Units = UNITS,
    scoring: SampleScoring = SCORING,
    resources: Resources = Resources(),
    client: object = None,
) -> pa.Table:
    """Find the words that mark `target` against `reference`, or each group of it against the rest.

    A side is a `Corpus`, a path, or a frequency list as a table or a mapping. The options are those
    of `assoc keywords`. The result has `word f_target n_target f_reference n_reference`, then
    what is known of documents, then scores.
    """
    if reference is None:
        sides.check_without_reference()
    Engine(scoring, own_tests=True)  # A wrong option should not wait for a list to be read.
    units = with_nodes_read(units, target)
    opened = opened_sides(target, reference, sides, units)
    read = [side.contents.reading.documents for side in opened]
    unit = asked_unit(documents, read, scoring.min_docs)
    engine = Engine(scoring, own_tests=unit != "tokens")
    with OpenCorpus.using(
        opened[0].contents, resources, jobs=scoring.jobs, client=client, stopwords=stopwords
    ) as first:
        jobs = [
            first,
            *(OpenCorpus(side.contents, first.workplace, stopwords) for side in opened[1:]),
        ]
        comparison = Comparison(opened, jobs, units, engine, unit)
        result = comparison.whole() if sides.by is None else comparison.by_group(sides.by)
    engine.conclude(result)
    comparison.nodes.conclude(result)
    settings = {side.role: corpus.settings() for side, corpus in zip(opened, jobs, strict=True)}
    settings["target"]["is_list"] = opened[0].listed is not None
    if opened[1:]:
        own = opened[1]
        settings["reference"] |= {
            "is_list": own.listed is not None,
            "target_subtracted": own.includes_target,
            "target_files_left_out": own.left_out,
        }
    tests = comparison.conclude(sides.by)
    return stamped(
        result, "keywords", **settings, **vars(sides), **vars(units), **engine.settings, **tests
    )
