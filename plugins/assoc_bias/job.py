"""The rows of a table are the contexts of A and of B, and column 1 is the target."""

from dataclasses import replace
from typing import Literal

import pyarrow as pa

from assoc_bias.options import SCORING, STUDY, Study
from assoc_bias.scoring import Scorer
from assocmeasures.base import caption, counted, note, warn
from assocmeasures.corpus import CorpusLike, Needs, Resources, unpack
from assocmeasures.counting import OpenCorpus
from assocmeasures.engine import Engine, SampleScoring, Unit, Words, asked_unit
from assocmeasures.search import PhraseJoiner
from assocmeasures.tables import Pool, job_function, stamped


@job_function
def bias(
    corpus: CorpusLike,
    *,
    stopwords: Words | None = None,
    documents: Literal["none", "stretch"] | None = None,
    study: Study = STUDY,
    scoring: SampleScoring = SCORING,
    resources: Resources = Resources(),
    client: object = None,
) -> pa.Table:
    """Measure whether targets are nearer to the words `a` or `b`, in a `Corpus` or a path.

    The score is that of Valentini et al. (2023), and the options are those of `assoc bias`.
    The result has `word f_a n_a f_b n_b`, then the scores, and last a `note`.
    """
    study.groups()
    contents = unpack(corpus)
    unit = asked_unit(documents, [contents.reading.documents], scoring.min_docs)
    engine = Engine(_with_defaults(scoring, study.c is None), own_tests=unit != "tokens")
    with OpenCorpus.using(
        contents, resources, jobs=scoring.jobs, client=client, stopwords=stopwords
    ) as text:
        return _measure(text, study, engine, unit)


def _measure(text: OpenCorpus, study: Study, engine: Engine, unit: Unit) -> pa.Table:
    lists = study.word_lists(text.wording.word_list)
    needs = Needs(
        whole_documents=unit != "tokens" and text.may_have_documents(),
        passes=2,
        rewriter=PhraseJoiner.of([*lists.a, *lists.b, *(lists.c or ())], text.wording),
    )
    groups = None if study.by is None else text.groups(study.by)

    scan = groups.scan(replace(needs, passes=1)) if groups else text.scan(needs)
    scorer = Scorer(scan, study, lists, engine, unit)
    size, least = len(scorer.vocabulary.words), scorer.vocabulary.least
    note(
        f"A vocabulary of {counted(size, 'word')} at --vocab-min-freq {least}; "
        f"--window {study.window}, --prior {study.prior}."
    )
    if groups:
        result = groups.stacked(
            groups.each(lambda i, part: scorer.score(part.scan(needs), groups.labels[i]))
        )
    else:
        result = scorer.score(scan)
    scorer.report_shares()
    engine.conclude(result)
    tests = scorer.units.conclude(engine, "", lambda: text.repeating_columns(study.by))
    if study.sensitivity and len(result) == result["pivot"].null_count > 0:
        warn("--sensitivity found no word to leave out: give a group two words or more.")
    for group, sentence in list(scorer.sentences.items())[:1]:
        caption(f"In {group}, {sentence}" if group else sentence)

    settings = vars(study) | lists.settings | {"vocab_min_freq": least} | tests
    absent = scorer.vocabulary.absent([*lists.a, *lists.b])
    settings["absent"] = [
        word for word in absent if not PhraseJoiner.of([Pool((word,))], text.wording)
    ]
    return stamped(result, "bias", corpus=text.settings(), **settings, **engine.settings)


def _with_defaults(scoring: SampleScoring, whole_vocabulary: bool) -> SampleScoring:
    if scoring.min_freq is None:
        scoring = replace(scoring, min_freq=5 if whole_vocabulary else 0)
    # Over a whole vocabulary, raw scores would put only rare words on top.
    return scoring if whole_vocabulary else replace(scoring, sort=scoring.sort or "score")
