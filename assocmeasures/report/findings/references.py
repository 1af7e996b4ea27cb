"""The full references of the works that a methods paragraph cites."""

import re
import tomllib
from importlib.resources import files


def references(paragraph: str) -> list[str]:
    """In alphabetical order. A work that we do not know, such as a plugin's, has none."""
    known = tomllib.loads((files(__package__) / "references.toml").read_text("utf-8"))
    cited = re.sub(r"[()]", "", paragraph)
    return sorted(reference for citation, reference in known.items() if citation in cited)
