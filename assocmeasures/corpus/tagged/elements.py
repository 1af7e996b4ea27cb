"""Reads the tags of a vertical file, which need not be sound XML."""

import json
import re

_ENTITIES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&"}
"""In the order in which they are replaced."""
_TAG = re.compile(r"<([/?!]?)([^\W\d][\w.:-]*|--)(\s.*)?/?>|<!.*>")
_ATTRIBUTE = re.compile(r"""([^\s=<>"']+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'>]+))""")


def tags_of(line: str) -> list[re.Match[str]]:
    """The tags that make up a line. A token such as `<` has columns, and no attributes."""
    if not line.startswith("<") or ("\t" in line and "=" not in line):
        return []
    tags = [_TAG.fullmatch(part) for part in re.split(r"(?<=>) *(?=<)", line)]
    return list(filter(None, tags)) if all(tags) else []


def unescaped(text: str) -> str:
    for entity, character in _ENTITIES.items():
        text = text.replace(entity, character)
    return text


class OpenElements:
    def __init__(self) -> None:
        self._open: list[tuple[str, dict[str, str]]] = []

    def follow(self, tag: re.Match[str]) -> None:
        """A text, paragraph or sentence that is opened again is taken to have ended."""
        if tag[1] not in ("", "/") or not tag[2] or tag[0].endswith("/>"):
            return
        same = [i for i, (name, _) in enumerate(self._open) if name == tag[2]]
        if same and (tag[1] or tag[2].lower() in ("text", "doc", "p", "s")):
            del self._open[same[-1]]
        if not tag[1]:
            found = _ATTRIBUTE.findall(tag[3] or "")
            self._open.append((tag[2], {name: unescaped("".join(v)) for name, *v in found}))

    def as_json(self) -> str:
        return json.dumps([element for element in self._open if element[1]])
