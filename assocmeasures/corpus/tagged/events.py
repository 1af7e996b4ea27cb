"""The line between the texts of a spool."""

from assocmeasures.corpus.tagged.lines import TEXT_END

__all__ = ["TEXT_END"]
