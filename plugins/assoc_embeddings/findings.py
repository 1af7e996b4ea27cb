"""The findings of `embedding-bias`."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from assocmeasures.report import ContrastFindings, Scale

_BIAS_WE = Scale(
    "bias_we",
    "standard deviations of cosine similarity",
    neutral=0,
    has_interval=True,
    has_p=True,
    description="a target's mean cosine with the first group minus that with the second, divided "
    "by the standard deviation of its cosines with all words of both",
    citation="Caliskan et al. (2017)",
)


class EmbeddingFindings(ContrastFindings):
    @cached_property
    def all_scales(self) -> list[Scale]:
        """A group of one word gives no interval, and two such give no p."""
        filled = {
            n for n in self.result.column_names if self.result[n].null_count < len(self.result)
        }
        has_interval, has_p = bool(filled & {"se", "ci_low"}), bool(filled & {"p", "q"})
        return [replace(_BIAS_WE, has_interval=has_interval, has_p=has_p)]

    def trust(self) -> str:
        return f"{self._checks} cover only the choice of context words."

    def design(self) -> Iterator[str]:
        settings = self.settings
        yield f"We measured bias in the word vectors {settings['vectors']}."
        yield from super().design()
        if self.scale.has_interval:
            draws = f"{settings['resamples']:,} times (seed {settings['seed']})"
            yield f"The groups' words were resampled {draws} for bootstrap intervals."
        if self.scale.has_p:
            yield "The words were permuted between the groups for the tests."
