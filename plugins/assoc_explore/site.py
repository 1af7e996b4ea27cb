"""The pages and the downloads. Each request has a thread, so a slow one holds up no other."""

import os
import re
import tempfile
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache, wraps
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from assoc_explore.calls import SORTS, Call
from assoc_explore.leads import Origin
from assoc_explore.opening import Explored, Silent
from assoc_explore.overview import Overview
from assoc_explore.questions import Question, address
from assoc_explore.tables import PAGE_ROWS, Page, panels
from assoc_explore.views import CONCORDANCE, TABS, VIEWS
from assocmeasures import AssocError, UsageError, save
from assocmeasures.base import counted, folder_in, listening
from assocmeasures.report import findings_of, spelt_out
from assocmeasures.tables import summary_of, why_too_large

_KEPT_RESULTS = 8
"""Enough to turn pages, sort and go back without counting again."""
_PASSAGE_WIDTH = 1000
_MEDIA = {
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "html": "text/html",
    "svg": "image/svg+xml",
}
# A figure has styles of its own, but nothing in a download may run as a page of the explorer.
_DOWNLOAD_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def _direction(text: str) -> str:
    """That of most letters, since the first word of a line may be foreign."""
    kinds = list(map(unicodedata.bidirectional, text))
    return "rtl" if kinds.count("R") + kinds.count("AL") > kinds.count("L") else "ltr"


def _gap(neighbour: str, marks: str) -> str:
    """The space beside a node, which a line does not record. Thai and Chinese have none."""
    is_unspaced = re.fullmatch(r"[\u0e00-\u0e7f\u3000-\u9fff\uff00-\uffef]", neighbour)
    return "" if is_unspaced or neighbour in marks else " "


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    finalize=spelt_out,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"counted": counted, "direction": _direction, "basename": os.path.basename}
_TEMPLATES.globals |= {"address": address, "tabs": TABS, "sorts": SORTS, "gap": _gap}


class Site:
    def __init__(self, explored: Explored) -> None:
        self._explored = explored
        self._corpus = cache(explored.corpus)
        self._kept_result = lru_cache(_KEPT_RESULTS)(self._result)
        with listening(Silent()):
            self._overview = Overview(self._corpus("word"))

    def _result(self, call: Call) -> pa.Table:
        return call.run(self._corpus(call.attribute))

    def _page(self, template: str, question: Question, status: int = 200, **more: Any) -> Response:
        text = _TEMPLATES.get_template(template).render(
            explored=self._explored, overview=self._overview, question=question, **more
        )
        return HTMLResponse(text.encode(errors="backslashreplace"), status)

    def endpoint(self, answer: Callable[[Question, Request], Response]) -> Callable[..., Response]:
        """A mistake brings back the form as it was typed, with the sentence beside it."""

        @wraps(answer)
        def respond(request: Request) -> Response:
            name = request.path_params.get("view")
            if name is not None and name not in VIEWS:
                raise HTTPException(404)
            question = Question(VIEWS.get(name or ""), request.query_params, self._overview)
            try:
                with listening(Silent()):
                    return answer(question, request)
            except AssocError as error:
                index = self._explored.index  # A temporary folder means nothing to the user.
                sentence = str(error).replace(index, os.path.basename(index.rstrip("/")))
                return self._page("view.html", question, 400, error=sentence)

        return respond

    def home(self, question: Question, request: Request) -> Response:
        return self._page("home.html", question)

    def view(self, question: Question, request: Request) -> Response:
        assert question.view
        if question.view.lacks(self._overview) or not question.is_asked:
            return self._page("view.html", question)
        call, layout, is_cut = question.call(), question.view.layout, question.view is CONCORDANCE
        # Lines are costly to spell out, and those after this page change nothing on it.
        asked = call.changed(top=question.number("page") * PAGE_ROWS) if is_cut else call
        findings = findings_of(result := self._kept_result(asked))
        origin = Origin(call, findings.settings, self._overview)
        if layout == "panels" and (one_list := question.given.get("list")):
            result, layout = result.filter(pc.field("relation") == one_list), "table"
        total = findings.settings["rows_before_top"] if is_cut else len(result)
        return self._page(
            f"{layout}.html",
            question,
            page=Page(question, result, total, origin),
            panels=panels(question, findings, origin),
            findings=findings,
            # A concordance's other sentence counts only the lines that were spelt out.
            summary=findings.summary()[:1] if is_cut else findings.summary(),
            said=summary_of(result),
            command=call.command(self._explored),
        )

    def passage(self, question: Question, request: Request) -> Response:
        if not question.view or question.view.layout != "lines":
            raise HTTPException(404)
        row, call = question.number("row"), question.call().changed(width=_PASSAGE_WIDTH)
        lines = self._result(call.changed(top=row) if question.view is CONCORDANCE else call)
        if len(lines) < row:
            raise UsageError(f"This search has only {counted(len(lines), 'line')}.")
        [line] = lines.slice(row - 1, 1).to_pylist()
        return self._page("passage.html", question, line=line, page=(row - 1) // PAGE_ROWS + 1)

    def download(self, question: Question, request: Request) -> Response:
        if (kind := request.path_params["kind"]) not in _MEDIA:
            raise HTTPException(404)
        call, quoted = question.call(), None
        if question.view is not CONCORDANCE:
            result = self._kept_result(call)
        else:  # All lines may be too many to keep, and a figure needs none of their text.
            result = self._result(call.changed(width=0) if kind == "svg" else call)
        if kind == "xlsx" and (reason := why_too_large(result)):
            raise UsageError(f"{reason} Download the CSV file instead.")
        if kind == "html" and question.given.get("lines") == "yes":
            quoted = call.selected(self._corpus(call.attribute))
        name = f"{call.job.command}.{kind}"
        with folder_in(tempfile.gettempdir()) as folder:
            save(result, folder / name, examples=quoted)
            content = (folder / name).read_bytes()
        headers = {
            "Content-Disposition": f'attachment; filename="{name}"',
            "Content-Security-Policy": _DOWNLOAD_POLICY,
        }
        return Response(content, headers=headers, media_type=_MEDIA[kind])


def application(explored: Explored) -> Starlette:
    site = Site(explored)
    return Starlette(
        routes=[
            Mount("/static", StaticFiles(packages=[(str(__package__), "static")])),
            Route("/", site.endpoint(site.home)),
            Route("/{view}", site.endpoint(site.view)),
            Route("/{view}/passage", site.endpoint(site.passage)),
            Route("/{view}/result.{kind}", site.endpoint(site.download)),
        ]
    )
