"""Counts and scores the targets in a corpus, or in one group of its texts."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from assoc_bias.contexts import ContextCounter, Plan, SpreadCounter, item_labels
from assoc_bias.options import Study
from assoc_bias.priors import Smoother
from assoc_bias.sensitivity import leave_each_out
from assoc_bias.sentence import explain
from assoc_bias.significance import BiasTest
from assoc_bias.targets import Targets
from assoc_bias.vocabulary import Vocabulary, group_ids
from assocmeasures import Tables
from assocmeasures.base import Ints, NothingToCountError, ids_in, listed, note, warn
from assocmeasures.counting import DocumentSums, Scan
from assocmeasures.engine import Engine, Rows, Spread, Unit, UnitReport
from assocmeasures.measures import bias_se, critical_z, relative_risk
from assocmeasures.tables import WordLists

ENOUGH_DOCUMENTS = 5


@dataclass(frozen=True)
class _Counted:
    """One pass. `near` has a line for each target, and `sizes` each context word's contexts."""

    near: Ints
    sizes: Ints
    spreads: tuple[Spread, Spread] | None


class Scorer:
    """Makes the first pass, for the vocabulary that all groups share."""

    def __init__(
        self, scan: Scan, study: Study, lists: WordLists, engine: Engine, unit: Unit
    ) -> None:
        self._study, self._lists, self._engine, self._unit = study, lists, engine, unit
        self.units = UnitReport(unit, "word" if lists.c is None else "target")
        self.vocabulary = vocabulary = Vocabulary.of(scan, study.vocab_min_freq)
        group_of = group_ids([lists.a, lists.b], vocabulary, scan.corpus.name)
        targets = (
            Targets.listed(vocabulary, lists.c) if lists.c else Targets.all(vocabulary, group_of)
        )
        self._targets = targets
        self._plan = Plan(group_of, study.window, study.sensitivity, targets.pools)
        self._groups = group_of[self._plan.members]
        self._members = np.bincount(self._groups)
        sizes = targets.summed(np.ones(len(group_of), np.int64))
        self._smoother = Smoother(study.prior, engine.scoring.smoothing, sizes, len(group_of))
        self._contexts = np.zeros(len(self._groups), np.int64)
        self.sentences: dict[str, str] = {}
        """The first row of each group in words."""

        scan.corpus.check_stop_list(vocabulary.seen)
        self._stopped = scan.corpus.stop_list.holds(targets.labels)
        if lists.c and self._stopped.any():
            named = listed(targets.labels.filter(self._stopped).to_pylist())
            warn(f"Left out, as --stopwords has them: the targets {named}.")

    def _count(self, scan: Scan, with_spreads: bool, stretches: int | None = None) -> _Counted:
        plan, targets, words = self._plan, self._targets, self.vocabulary.words
        counter = partial(SpreadCounter if with_spreads else ContextCounter, plan)
        counts = scan.count(counter, vocabulary=words, stretches=stretches)
        near, sizes = counts.totals[-2:]
        spreads = None
        if with_spreads:
            items = ids_in(counts.vocabulary, item_labels(words, plan))
            a, b = DocumentSums.spreads(counts)
            a, b = (Spread(targets.of_items(own.sums[items]), own.sizes) for own in (a, b))
            spreads = a, b
        return _Counted(targets.summed(near.T), sizes[plan.members], spreads)

    def _count_by_unit(self, scan: Scan) -> tuple[_Counted, tuple[Spread, Spread] | None]:
        """The counts by the unit of the tests, and the spreads over any real documents."""
        by_document = self._count(scan, True) if scan.needs.whole_documents else None
        documents = by_document.spreads if by_document else None
        if self._unit == "tokens" or not self._engine.needs_tests:
            self.units.add("tokens")
            return replace(by_document or self._count(scan, False), spreads=None), documents
        number = documents[0].sizes.in_either_row if documents else 1
        if by_document and number >= ENOUGH_DOCUMENTS and self._unit == "documents":
            self.units.add("documents", f"{number:,} have a word of A or B")
            return by_document, documents
        stretches = scan.stretch_count()
        self.units.add("stretches", f"{min(stretches, scan.length()):,} in all")
        return self._count(scan, True, stretches), documents

    def score(self, scan: Scan, group: str = "") -> pa.Table:
        plan, targets = self._plan, self._targets
        counted, documents = self._count_by_unit(scan)
        near, sizes = counted.near, counted.sizes
        in_group = np.stack([self._groups == 0, self._groups == 1])
        f, n = in_group @ near.T if plan.by_word else near.T, in_group @ sizes
        self._contexts += sizes

        test = counted.spreads and BiasTest((f[0], f[1]), (int(n[0]), int(n[1])), counted.spreads)
        rows = replace(self._rows(f, n, scan.corpus.name), test=test)
        if documents:
            # A listed target keeps its row, which says why it has no evidence.
            rows = rows.with_documents(documents, keeps_unseen=bool(self._lists.c))
            if min(spread.sizes.documents for spread in documents) > 1:
                rows = rows.with_columns(docs_a=documents[0].holding, docs_b=documents[1].holding)
        result = self._engine.score([rows])

        index = ids_in(targets.labels, result["word"].cast(targets.labels.type))
        smoother = self._smoother.of(index)
        result = self._with_ratio(
            result, rows, index, smoother.tables(f[:, index], n, self._members), group
        )
        if plan.by_word:
            words, base = self.vocabulary.words.take(plan.members), self._engine.scoring.log_base
            scale = 1 / math.log(base) if isinstance(base, int) else 1.0
            more = leave_each_out(near[index], sizes, self._groups, words, smoother, scale)
            for name, column in more.items():
                result = result.add_column(result.num_columns - 1, name, column)
        return result

    def report_shares(self) -> None:
        words = self.vocabulary.words.take(self._plan.members).to_pylist()
        for group, label in enumerate((self._lists.a_label, self._lists.b_label)):
            own = np.flatnonzero(self._groups == group)
            total = max(self._contexts[own].sum(), 1)
            shares = sorted((-self._contexts[i] / total, words[i]) for i in own)
            shown = [f"{w} {-s:.0%}" if s <= -0.005 or not s else f"{w} <1%" for s, w in shares]
            note(f"The contexts of {label} come from {listed(shown, 30)}.")

    def _rows(self, f: Ints, n: Ints, corpus: str) -> Rows:
        rows = Rows.of_samples(
            self._targets.labels, {"a": (f[0], int(n[0])), "b": (f[1], int(n[1]))}
        )
        notes = self._targets.notes(f[0], f[1], self._lists)
        if not n.all():
            name, flag = WordLists.GROUPS[n.argmin()]
            if self._study.by is None or not self._lists.c:
                raise NothingToCountError(
                    f"In {corpus}, the words of group {name} share no sentence with another word "
                    f"of the vocabulary: add words to {flag}, or check --vocab-min-freq and "
                    "--line-breaks."
                )
            cause = (
                f"nothing is near {name} in these texts; add words to {flag}, or use wider groups"
            )
            notes = pc.coalesce(self._targets.absences, cause)
        return replace(
            rows.with_columns(note=notes),
            prior=lambda index, _: self._smoother.of(index).pseudo_counts(n, self._members),
            stopped=self._stopped,
            unscored=(rows.frequency == 0) | ~n.all(),
        )

    def _with_ratio(
        self, result: pa.Table, rows: Rows, index: Ints, t: Tables, group: str
    ) -> pa.Table:
        """Add the ratio of the two rates after `bias`, and put the first row into words."""
        assert rows.unscored is not None
        unscored, confidence = rows.unscored[index], self._engine.scoring.confidence
        with np.errstate(all="ignore"):
            ratio = relative_risk(t)
            if len(result) and not unscored[0]:
                word, score = result["word"][0].as_py(), np.log(ratio)[0]
                labels = self._lists.a_label, self._lists.b_label
                interval = self._first_interval(rows, index, t)
                self.sentences[group] = explain(word, score, interval, confidence, labels)
        if "bias" not in result.column_names:
            return result
        place = result.column_names.index("bias") + 1
        return result.add_column(place, "ratio", pa.array(ratio, mask=unscored))

    def _first_interval(self, rows: Rows, index: Ints, t: Tables) -> tuple[float, float] | None:
        confidence = self._engine.scoring.confidence
        if isinstance(rows.test, BiasTest):
            low, high = rows.test.log_ratio_interval(index[:1], confidence)
            return low[0], high[0]
        if self._unit != "tokens":
            return None
        score, margin = np.log(relative_risk(t))[0], critical_z(confidence) * bias_se(t)[0]
        return score - margin, score + margin
