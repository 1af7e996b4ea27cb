"""Sets a target against a reference, or each group against the rest, and chooses the unit."""

from dataclasses import replace
from itertools import starmap

import pyarrow as pa

from assoc_keywords.counting import ENOUGH_DOCUMENTS, Text
from assoc_keywords.near import needs_near
from assoc_keywords.nodes import Nodes
from assoc_keywords.opening import reading_side
from assoc_keywords.options import Units
from assoc_keywords.rests import Rests
from assoc_keywords.samples import Sample, Union
from assoc_keywords.scoring import Scorer
from assoc_keywords.sides import Side, check_counted
from assocmeasures import InputError
from assocmeasures.base import Bools, aside, in_threads, note
from assocmeasures.corpus import Needs
from assocmeasures.counting import Groups, OpenCorpus
from assocmeasures.engine import Engine, Unit
from assocmeasures.search import FrequentRuns, has_too_many_runs, needs_for

_MANY_WORDS = 100_000


class Comparison:
    def __init__(
        self,
        sides: list[Side],
        corpora: list[OpenCorpus],
        units: Units,
        engine: Engine,
        unit: Unit,
        nodes: Nodes,
    ) -> None:
        self._sides, self._corpora, self._units = sides, corpora, units
        self._engine = engine
        self._unit: Unit = unit if engine.needs_tests else "tokens"
        self.nodes = nodes
        self._scorer = Scorer(corpora, units, self.nodes, engine, self._unit)
        # A list has no documents, and nor has a reference from which the target is subtracted.
        self._is_text = [not (side.listed or side.includes_target) for side in sides]
        self._scorer.check_testable(self._is_text)
        self._needs = self._needs_of_sides()
        several = [
            is_text and unit != "tokens" and corpus.may_have_documents()
            for is_text, corpus in zip(self._is_text, corpora, strict=True)
        ]
        self._has_columns = all(several)
        self._may_stretch = self._unit == "stretches" or (
            self._unit == "documents" and several != self._is_text
        )
        # Where one side is a single document, those of the other serve only --min-docs.
        self._with_documents = [
            own and (several == self._is_text or self._scorer.min_docs > 0) for own in several
        ]
        self._is_checked = False

    def _needs_of_sides(self) -> list[Needs]:
        if self._units.near is not None:
            return [needs_near(self._units, corpus) for corpus in self._corpora]
        known = None
        if self._has_too_many_runs():
            least = self._engine.scoring.min_freq or 0
            runs = FrequentRuns(self._corpora[0], self._units.ngram, least)
            for side, corpus in zip(self._sides, self._corpora, strict=True):
                with reading_side(side.role):
                    if side.listed:
                        runs.add_list(side.listed.words)
                    else:
                        runs.add_text(corpus)
            known = runs.known()
            self.nodes.miss_rare_rows()
        return [needs_for(self._units, corpus.reading, known) for corpus in self._corpora]

    def _has_too_many_runs(self) -> bool:
        if self._units.ngram == 1 or (self._engine.scoring.min_freq or 0) < 2:
            return False
        both = zip(self._sides, self._corpora, strict=True)
        return has_too_many_runs([corpus for side, corpus in both if not side.listed])

    def result(self, by: str | None) -> pa.Table:
        return self.whole() if by is None else self.by_group(by)

    def whole(self) -> pa.Table:
        return self._compared(*self._counted([self._opened(0), self._opened(1)]))

    def by_group(self, by: str) -> pa.Table:
        groups = self._corpora[0].groups(by)
        if len(self._sides) == 1:
            return groups.stacked(self._against_the_rest(groups, by))
        reference = self._opened(1, is_reused=True)
        if isinstance(reference, Text):
            with reading_side("reference"):
                reference.whole()  # Its line of the summary belongs to no group.

        def compare(_: int, corpus: OpenCorpus) -> pa.Table:
            return self._compared(*self._counted([self._text(corpus, 0), reference]))

        return groups.stacked(groups.each(compare))

    def conclude(self, by: str | None, noun: str) -> dict[str, object]:
        """Adds the unit of the tests to the summary, and gives it as settings."""
        return self._scorer.conclude(self._is_text, by, noun)

    def _stopped(self, words: pa.Array) -> Bools | None:
        return self._scorer.stopped(words)

    def _opened(self, side: int, is_reused: bool = False) -> Text | Sample:
        if listed := self._sides[side].listed:
            return Sample.of_list(listed)
        return self._text(self._corpora[side], side, is_reused)

    def _text(self, corpus: OpenCorpus, side: int, is_reused: bool = False) -> Text:
        may_stretch = self._may_stretch or (is_reused and self._unit != "tokens")
        with_dp = self._has_columns and side == 0
        with_documents = self._with_documents[side] and corpus.may_have_documents()
        is_reread = (may_stretch and self._is_text[side]) or (with_documents and with_dp)
        needs = replace(
            self._needs[side], whole_documents=with_documents, passes=2 if is_reread else 1
        )
        return Text(corpus.scan(needs), with_dp)

    def _unit_for(self, documents: list[int]) -> Unit:
        if self._unit == "documents" and min(documents, default=0) < ENOUGH_DOCUMENTS:
            return "stretches"
        return self._unit

    def _counted(self, sides: list[Text | Sample]) -> tuple[list[Sample], Unit]:
        tested = {
            i: side for i, side in enumerate(sides) if isinstance(side, Text) and self._is_text[i]
        }
        documents, lengths, samples = [], [], []
        for i, text in tested.items():
            with reading_side(self._sides[i].role):
                documents.append(text.documents)
        unit = self._unit_for(documents)
        for i, text in tested.items() if unit == "stretches" else ():
            with reading_side(self._sides[i].role):
                lengths.append(text.scan.length())
        for i, side in enumerate(sides):
            with reading_side(self._sides[i].role):
                if isinstance(side, Sample):
                    samples.append(side)
                elif unit == "stretches" and i in tested:
                    samples.append(
                        side.in_stretches(None if side.scan.corpus.is_part else min(lengths))
                    )
                else:
                    samples.append(side.whole())
        return samples, unit

    def _compared(self, samples: list[Sample], unit: Unit) -> pa.Table:
        if not self._is_checked:
            words, f = [own.words for own in samples], [own.f for own in samples]
            check_counted(self._sides, words, f, self._units)
            self._is_checked = True
        union = Union(samples)
        jobs = None if len(union.words) > _MANY_WORDS else 1
        target, reference = in_threads(union.sample, (0, 1), jobs)
        if self._sides[1].includes_target:
            reference = reference.minus(target)
            note(f"After the target is subtracted, the reference has the size {reference.n:,}.")
        return self._scorer.score(target, reference, unit, self._stopped(union.words))

    def _against_the_rest(self, groups: Groups, by: str) -> dict[int, pa.Table]:
        def count(_: int, corpus: OpenCorpus) -> Sample:
            text = self._text(corpus, 0)
            is_short = self._unit_for([text.documents]) == "stretches"
            return text.in_stretches() if is_short else text.whole()

        samples = groups.each(count)
        if len(samples) < 2:
            raise InputError(
                f"All text of {self._corpora[0].name} is in one group of {by}: "
                "give --by a column that varies, or name a reference."
            )
        rests = None
        if self._has_columns and groups.shares_documents():
            note(
                "Some documents have texts in several groups. In each comparison, the part in the "
                "group counts as one document, and the part outside it as another."
            )
            rests = Rests(groups, self._needs[0])
        # Where a group is cut into stretches, its rest consists of those of all others.
        if any(own.stretches for own in samples.values()):
            with aside():
                samples = {g: self._with_stretches(groups, g, own) for g, own in samples.items()}
        return self._each_against_the_rest(samples, rests)

    def _each_against_the_rest(
        self, samples: dict[int, Sample], rests: Rests | None
    ) -> dict[int, pa.Table]:
        from assoc_keywords.absent import Family  # SciPy is slow to import.
        from assoc_keywords.together import Pair, batches

        union = Union([*samples.values()])
        total, stopped = union.total("the rest"), self._stopped(union.words)
        family = Family(total, stopped, self._engine, [own.n for own in samples.values()])
        is_family = len(family.ids) and not self.nodes.entries

        def pair(number: int, group: int) -> Pair:
            own, whole, places, others = samples[group], total, union.ids[number], None
            unit = self._unit_for([own.document_count, total.document_count - own.document_count])
            if is_family:
                whole, places = family.whole, family.place_of[places]
                if not rests and not self._scorer.min_docs:
                    whole, places, others = family.needed(number, own, places, unit)
            target = own.laid_out(whole.words, places)
            rest = whole.without_group(target)
            if rests:
                rest = replace(rest, documents=rests.spread(group, whole.words))
                unit = self._unit_for([target.document_count, rest.document_count])
            return Pair(group, target, rest, unit, others)

        tables: dict[int, pa.Table] = {}
        for batch in batches(starmap(pair, enumerate(samples))):
            _, target, rest, unit, others = batch[0]
            if others:
                scored = self._scorer.score_groups(batch, unit)
            else:
                scored = [self._scorer.score(target, rest, unit, None if is_family else stopped)]
            tables |= dict(zip((own.group for own in batch), scored, strict=True))
        return tables

    def _with_stretches(self, groups: Groups, group: int, sample: Sample) -> Sample:
        if sample.stretches:
            return sample
        scan = groups.part(group).scan(replace(self._needs[0], passes=2))
        return Text(scan).in_stretches(known=sample)
