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

_WEAT = replace(
    _BIAS_WE,
    unit="WEAT effect size",
    description="the effect size of the Word Embedding Association Test. A target's leaning is its "
    "mean cosine with the first group minus that with the second, and the effect size is the "
    "difference between the two lists' mean leanings, divided by the standard deviation of all",
)


class EmbeddingFindings(ContrastFindings):
    @cached_property
    def all_scales(self) -> list[Scale]:
        """A group of one word gives no interval, and two such give no p."""
        filled = {
            n for n in self.result.column_names if self.result[n].null_count < len(self.result)
        }
        has_interval, has_p = bool(filled & {"se", "ci_low"}), bool(filled & {"p", "q"})
        return [replace(_WEAT if self.versus else _BIAS_WE, has_interval=has_interval, has_p=has_p)]

    def trust(self) -> str:
        words = "targets" if self.versus else "context words"
        return f"{self._checks} cover only the choice of {words}."

    def _inference(self) -> Iterator[str]:
        if self.versus:  # One test needs no correction.
            yield self.trust()
        else:
            yield from super()._inference()

    def design(self) -> Iterator[str]:
        settings = self.settings
        yield f"We measured bias in the word vectors {settings['vectors']}."
        yield from super().design()
        if self.scale.has_interval:
            draws = f"{settings['resamples']:,} times (seed {settings['seed']})"
            words = "targets of each list" if self.versus else "groups' words"
            yield f"The {words} were resampled {draws} for bootstrap {self.interval_name}."
        if self.versus:
            yield (
                "The targets were permuted between the two lists for a one-sided test of whether "
                f"the first list is nearer to {self.a} than the second is."
            )
        elif self.scale.has_p:
            yield "The words were permuted between the groups for the tests."
