"""Lets in only the user who started the explorer, and tells the browser to trust no text."""

from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = "This page is private. Open the whole address that assoc explore printed, token and all."


class Guard:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token
        self._host = HOST if port == 80 else f"{HOST}:{port}"
        self._cookie = f"assoc-{port}"  # A browser shares its cookies among all ports.

    def _is_token(self, given: str | None) -> bool:
        return compare_digest((given or "").encode(), self._token.encode())

    def _has_cookie(self, request: Request) -> bool:
        """A page on another port of this machine could make the browser send it too."""
        is_ours = request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        return is_ours and self._is_token(request.cookies.get(self._cookie))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        # Under another name, a web site that points its name at this machine could read the page.
        is_our_host = request.headers.get("host") == self._host
        has_token = is_our_host and self._is_token(request.query_params.get("token"))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if has_token:
                    cookie = f"{self._cookie}={self._token}; Path=/; HttpOnly; SameSite=Strict"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        is_let_in = has_token or (is_our_host and self._has_cookie(request))
        app = self._app if is_let_in else PlainTextResponse(_REFUSAL, 403)
        await app(scope, receive, send_with_headers)
