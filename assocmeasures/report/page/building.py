"""Fills the report's template. Every text passes through `escape`."""

import hashlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources import files
from string import Template
from typing import Protocol

from assocmeasures.base import messages
from assocmeasures.base.errors import AssocError, how_to_install
from assocmeasures.files.folders import without_folders
from assocmeasures.report.figures import can_draw
from assocmeasures.report.figures.rendering import rendered
from assocmeasures.report.findings.base import SOFTWARE, Findings
from assocmeasures.report.findings.evidence import LINES, Evidence, Line
from assocmeasures.report.findings.references import references
from assocmeasures.report.page.markup import escape, tag
from assocmeasures.report.page.table import table

_QUOTED = (
    "This report was made with --examples, and so quotes the corpus: "
    f"the first occurrences behind the top rows, up to {LINES} each."
)


class Transcript(Protocol):
    """What a run has said."""

    notes: list[str]
    captions: list[str]
    warnings: list[str]


def _file(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def _digest(text: str) -> str:
    return "sha256-" + b64encode(hashlib.sha256(text.encode()).digest()).decode()


def _each(name: str, texts: Iterable[str]) -> str:
    return "\n".join(tag(name, escape(without_folders(text))) for text in texts)


def _section(name: str, heading: str, content: str) -> str:
    return content and tag("section", tag("h2", heading) + content, id=name)


def _figure(findings: Findings) -> str:
    if not findings.has_figure:
        return ""
    if not can_draw():
        messages.note(f"For a figure in the report, {how_to_install('plot')}.")
        return ""
    try:
        data = b64encode(rendered(findings.draw, "svg")).decode()
    except AssocError as error:
        messages.warn(str(error))
        return ""
    # As an image, an SVG can run no script.
    alt = escape(f"{findings.title()} The table has the numbers.")
    return f'<img alt="{alt}" src="data:image/svg+xml;base64,{data}">'


def _line(line: Line) -> str:
    left, *rest = (tag("mark", escape(p)) if i % 2 else escape(p) for i, p in enumerate(line.parts))
    place = tag(
        "td", escape(without_folders(line.place)), dir="ltr"
    )  # So that the text alone gives the direction.
    return tag("tr", place + tag("td", left) + tag("td", "".join(rest)))


def _lines(findings: Findings, examples: bool) -> str:
    if type(findings).evidence is Findings.evidence:  # The job has no lines to show.
        return ""
    if not examples:
        return tag("p", "This report quotes no line of the corpus. To add some, use --examples.")
    try:
        with messages.aside():  # The job has said all there is to say about the corpus.
            evidence = findings.evidence() or Evidence()
    except AssocError as error:
        evidence = Evidence(remarks=[f"The corpus could not be read again. {error}"])
    found = [(title, lines) for title, lines in evidence.lines if lines]
    remarks = [_QUOTED] if found else []
    remarks += evidence.remarks
    if none := [title for title, lines in evidence.lines if not lines]:
        remarks.append(f"No line was found for: {'; '.join(none)}.")
    blocks = (
        f"<details{' open' * (i < 3)}>{tag('summary', escape(title))}"
        f"{tag('table', ''.join(map(_line, lines)), dir='auto')}</details>\n"
        for i, (title, lines) in enumerate(found)
    )
    return _each("p", [" ".join(remarks)] if remarks else []) + "".join(blocks)


def _settings(settings: Mapping[str, object], within: str = "") -> Iterator[str]:
    for name, value in settings.items():
        if isinstance(value, dict):
            yield from _settings(value, f"{name}: ")
        elif value not in (None, []):
            text = messages.listed(list(map(str, value)), 500) if isinstance(value, list) else value
            yield tag("dt", escape(within + name)) + tag("dd", escape(str(text)))


def page(findings: Findings, run: Transcript, examples: bool) -> str:
    notes = list(run.notes)
    figure, lines = _figure(findings), _lines(findings, examples)  # These may add warnings.
    warnings = _each("li", dict.fromkeys(run.warnings))
    settings = "\n".join(_settings(findings.settings))
    methods = " ".join(findings.methods())
    sections = [
        _section("summary", "Summary", _each("p", [*findings.summary(), *run.captions])),
        _section("warnings", "Warnings", warnings and tag("ul", warnings)),
        _section("figure", "Figure", figure),
        _section("table", "Table", table(findings)),
        _section("lines", "Lines from the text", lines),
        _section("methods", "Methods", _each("p", [methods])),
        _section("references", "References", _each("p", references(methods))),
        _section("run", "What was read", _each("p", notes)),
        _section("settings", "Settings", settings and tag("dl", settings)),
    ]
    style, script = _file("report.css"), _file("report.js")
    return Template(_file("report.html")).substitute(
        title=escape(findings.title()),
        software=SOFTWARE,
        sections="\n".join(filter(None, sections)),
        style=style,
        style_digest=_digest(style),
        script=script,
        script_digest=_digest(script),
    )
