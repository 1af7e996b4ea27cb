"""Makes HTML."""

import html

from assocmeasures.base.messages import printable


def escape(text: str) -> str:
    return html.escape(printable(text))


def tag(name: str, content: str, **attributes: str) -> str:
    """`content` is HTML. The attribute `class_` stands for class."""
    pairs = (f' {k.rstrip("_")}="{escape(v)}"' for k, v in attributes.items())
    return f"<{name}{''.join(pairs)}>{content}</{name}>"
