"""A path that may be a pipe, and that several readers are given."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from assocmeasures.files.sources import Source


class ReusablePath(str):
    """A pipe can be read only once, so the first reader leaves its copy here."""

    copy: "Source | None" = None
