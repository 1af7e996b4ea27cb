"""Counts a text by the unit that its test needs: documents if there are enough, else stretches."""

from dataclasses import replace

from assoc_keywords.samples import Sample
from assocmeasures.counting.scan import Scan
from assocmeasures.counting.stretches import stretch_count

ENOUGH_DOCUMENTS = 3


class Text:
    """One side, or one group. Each way of counting it takes a pass, when it is first asked for.

    `with_documents` says whether its documents are wanted, and `may_stretch` whether a pass by
    stretches is likely, for which the ids are then recorded.
    """

    def __init__(self, job: Scan, with_documents: bool, may_stretch: bool, with_dp: bool) -> None:
        self.job, self._with_dp = job, with_dp
        self._with_documents = with_documents and job.may_have_documents()
        passes = 2 if may_stretch or (self._with_documents and with_dp) else 1
        job.needs = replace(job.needs, whole_documents=self._with_documents, passes=passes)
        self._whole: Sample | None = None
        self._by_stretches: tuple[int, Sample] | None = None

    @property
    def documents(self) -> int:
        return self.whole().document_count if self._with_documents else 1

    def length(self) -> int:
        if self._with_documents:
            self.whole()
        return self.job.length()

    def whole(self) -> Sample:
        if self._whole is None and self._with_documents:
            self._whole = Sample.of_documents(self.job, self._with_dp)
        self._whole = self._whole or Sample.of_tokens(self.job)
        return self._whole

    def in_stretches(self, smaller: int | None = None) -> Sample:
        """`smaller` is the length of the smaller side, if this text is not cut on its own."""
        count = stretch_count(self.length(), smaller or self.length())
        if self._by_stretches is None or self._by_stretches[0] != count:
            self._by_stretches = count, Sample.of_stretches(self.job, count, self._whole)
        return self._by_stretches[1]
