"""Within one relation, row 1 of a table is the word, and column 1 is its collocate."""

from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assoc_collocations.sketches import headings
from assoc_collocations.sketches.counting import Profile, commonest
from assoc_collocations.sketches.grammar import COORDINATION
from assoc_collocations.sketches.occurrences import Search
from assoc_collocations.sketches.options import SCORING, SKETCHING, Sketching
from assocmeasures import UsageError
from assocmeasures.base import Ints, NothingToCountError, counted, listed, note, warn
from assocmeasures.corpus import CorpusLike
from assocmeasures.counting import OpenCorpus
from assocmeasures.engine import Engine, PairScoring, Rows, Words
from assocmeasures.search import lines_of, no_dependencies, parses_of
from assocmeasures.tables import job_function, stamped
from assocmeasures.text import folded

BOTH = "(both)"
PREFERENCE = 4
"""One word prefers a collocate if its Dice is so many times the other's: 2 points of logDice."""

Pairs = dict[tuple[str, str], list[str]]
"""The wordings of each word and collocate in one list."""


def _lemma(text: OpenCorpus, word: object) -> str:
    if not isinstance(word, str) or not word.strip():
        raise UsageError(f"A sketch is of one word, such as heart, not {word!r:.40}.")
    return folded(word.strip(), text.reading.keep_case, text.reading.language)


def _absent(text: OpenCorpus, word: str) -> NothingToCountError:
    """A form of a word is the likeliest mistake."""
    lemmas = Counter[str]()
    for forms, parses in zip(parses_of(text, "word"), parses_of(text), strict=True):
        if (number := pc.index(forms.words.values, word).as_py()) >= 0:
            ids = parses.words.ids[forms.words.ids == number]
            lemmas.update(parses.words.values.take(ids).to_pylist())
    remedy = "check the spelling, and give one word as a dictionary lists it"
    if lemmas:
        remedy = f"it is a form of {lemmas.most_common(1)[0][0]!r}, so give that"
    return NothingToCountError(f"{text.name} has no lemma {word!r}: {remedy}.")


def _part_of_speech(text: OpenCorpus, profile: Profile, asked: str | None) -> str:
    upos = asked
    for lemma, tags in profile.parts_of_speech.items():
        if not tags:
            raise _absent(text, lemma)
        ranked = sorted(tags, key=lambda tag: (-tags[tag], tag))
        wanted = upos or ranked[0]
        upos = next((tag for tag in ranked if tag.lower() == wanted.lower()), None)
        others = listed([f"{tag} ({tags[tag]:,})" for tag in ranked if tag != upos])
        if upos is None:
            raise NothingToCountError(
                f"In {text.name}, {lemma!r} is never {wanted}. "
                f"Give --upos one of its tags: {others}."
            )
        rest = f" It is also {others}: choose with --upos." if others else ""
        times = counted(tags[upos], "time")
        note(f"“{lemma}” occurs {times} as {headings.part_of_speech(upos)}.{rest}")
    assert upos
    return upos


def _lists(profile: Profile, upos: str) -> dict[str, Pairs]:
    """In a dictionary's order, and the prepositions by their frequency."""
    lists, sizes = defaultdict[str, Pairs](dict), Counter[str]()
    for (relation, word, collocate, tag), wordings in profile.wordings.items():
        if tag == upos:
            lists[relation][word, collocate] = wordings
            sizes[relation] += len(wordings)
    order = sorted(lists, key=lambda name: (headings.place(name), -sizes[name], name))
    return {relation: lists[relation] for relation in order}


def _with_preferences(rows: Rows, pairs: Pairs, f1: Counter[str], lemmas: list[str]) -> Rows:
    other_of = dict(zip(lemmas, reversed(lemmas), strict=True))
    f_other, prefers = [], []
    for (word, collocate), f2 in zip(pairs, rows.columns["f2"].to_pylist(), strict=True):
        f = {own: len(pairs.get((own, collocate), ())) for own in lemmas}
        # Each word's Dice, times both their denominators, so that the comparison is exact.
        dice = {own: f[own] * (f1[other_of[own]] + f2) for own in lemmas}
        ahead = (own for own in lemmas if dice[own] >= PREFERENCE * dice[other_of[own]])
        f_other.append(f[other_of[word]])
        prefers.append(next(ahead, BOTH))
    rows = rows.with_columns(
        f_other=pa.array(f_other, pa.int64()), prefers=pa.array(prefers, pa.string())
    )
    return replace(rows, nodes=np.array([lemmas.index(word) for word, _ in pairs], np.intp))


def _rows(text: OpenCorpus, profile: Profile, relation: str, pairs: Pairs, ids: Ints) -> Rows:
    number, margins, f1 = profile.list_numbers[relation], profile.margins, Counter[str]()
    for (word, _), wordings in pairs.items():
        f1[word] += len(wordings)
    collocates = margins.of_list(number)
    words = collocates if relation == COORDINATION else margins.of_list(number ^ 1)
    rows = Rows.of_signatures(
        np.array([len(wordings) for wordings in pairs.values()], np.int64),
        np.array([f1[word] for word, _ in pairs], np.int64),
        margins.f2(number, ids),
        int(collocates.sum()),
        len(words) * len(collocates),
    )
    labels = {
        "relation": [relation] * len(pairs),
        "w1": [word for word, _ in pairs],
        "w2": [collocate for _, collocate in pairs],
    }
    columns = {name: pa.array(values, pa.string()) for name, values in labels.items()}
    counts = dict(zip(rows.columns.column_names, rows.columns.columns, strict=True))
    rows = replace(rows, columns=pa.table(columns | counts))
    if text.stop_list:
        rows = replace(rows, stopped=text.stop_list.holds(columns["w2"]))
    lemmas = list(profile.parts_of_speech)
    return _with_preferences(rows, pairs, f1, lemmas) if lemmas[1:] else rows


def _scored(text: OpenCorpus, profile: Profile, upos: str, engine: Engine) -> pa.Table:
    lists = _lists(profile, upos)
    if not lists:
        if not profile.has_heads:
            raise no_dependencies(text.name, False)
        warn(f"In {text.name}, the word is in no relation of a sketch: try a larger corpus.")
    least = engine.scoring.min_freq or 0
    # Most prepositions have no row to show. One list is needed for the result's columns.
    shown = {name: pairs for name, pairs in lists.items() if max(map(len, pairs.values())) >= least}
    lists = shown or lists or {COORDINATION: {}}
    collocates = [collocate for pairs in lists.values() for _, collocate in pairs]
    ids = np.split(profile.margins.ids(collocates), np.cumsum(list(map(len, lists.values()))))
    result = engine.run(
        _rows(text, profile, relation, pairs, own)
        for (relation, pairs), own in zip(lists.items(), ids, strict=False)
    )
    keys = zip(*result.select(["relation", "w1", "w2"]).to_pydict().values(), strict=True)
    examples = [commonest(lists[relation][word, collocate]) for relation, word, collocate in keys]
    return result.append_column("example", pa.array(examples, pa.string()))


@job_function
def sketch(
    corpus: CorpusLike,
    word: str,
    *,
    stopwords: Words | None = None,
    sketching: Sketching = SKETCHING,
    scoring: PairScoring = SCORING,
) -> pa.Table:
    """The collocates of a lemma in each grammatical relation, from a corpus with dependencies.

    The options are those of `assoc sketch`. The result has `relation w1 w2 f f1 f2 N`, the scores,
    and `example`.
    """
    engine, text = Engine(scoring), OpenCorpus(corpus, scoring.jobs, stopwords, ["lemma"])
    lemmas = [_lemma(text, word)]
    if sketching.versus is not None:
        lemmas.append(_lemma(text, sketching.versus))
        if lemmas[0] == lemmas[1]:
            raise UsageError(f"--versus takes another word than {lemmas[0]!r}.")
    profile = Profile(text, lemmas)
    note(f"Read {text.name}: {counted(profile.tokens, 'token')}, counting lemmas.")
    text.check_stop_list(profile.margins.words)
    upos = _part_of_speech(text, profile, sketching.upos)
    result = _scored(text, profile, upos, engine)
    settings = {
        "words": lemmas,
        "upos": upos,
        "parts_of_speech": dict(profile.parts_of_speech[lemmas[0]].most_common()),
        "function_words": sorted(set(+profile.as_function_word) & set(result["w2"].to_pylist())),
        "in_panels": True,
    }
    read = text.settings() | {"attribute": "lemma"}
    return stamped(result, "sketch", corpus=read, **settings, **engine.settings)


@job_function
def sketch_lines(
    corpus: CorpusLike,
    word: str,
    relation: str,
    collocate: str,
    *,
    upos: str | None = None,
    width: int | None = 60,
) -> pa.Table:
    """The lines behind one row of a sketch, as many as its `f`: `file line left node right`.

    `node` runs from the first word of the pair to the last. It has `width` characters on each side,
    or with None its whole sentence. `upos` is as in `sketch`.
    """
    if width is not None and (not isinstance(width, int) or width < 0):
        raise UsageError(f"width takes a whole number or None, not {width!r:.40}.")
    text = OpenCorpus(corpus)
    word, collocate = _lemma(text, word), _lemma(text, collocate)
    upos = _part_of_speech(text, Profile(text, [word]), upos)
    runs = Search(text, [word]).of_rows(upos, [(relation, word, collocate)])
    lines = pa.concat_tables(lines_of(found.whole(), width) for [found] in runs)
    if not len(lines):
        warn(f"No line has {word} and {collocate} in {relation}: take them from a row of a sketch.")
    row = {"word": word, "relation": relation, "collocate": collocate, "upos": upos}
    return stamped(lines, "sketch_lines", corpus=text.settings(), **row)
