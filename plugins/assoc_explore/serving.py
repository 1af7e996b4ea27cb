"""Runs the server, on this machine alone."""

import secrets
import socket
import webbrowser
from contextlib import suppress
from threading import Thread

import uvicorn

from assoc_explore.guard import HOST, Guard
from assoc_explore.opening import Explored
from assoc_explore.site import application
from assocmeasures import AssocError
from assocmeasures.cli import say

# An address holds the whole question, with any pasted word lists. Browsers stop at about this.
_LONGEST_REQUEST = 1 << 21


def listening_socket(port: int | None, usual: int) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((HOST, usual))
    try:
        return socket.create_server((HOST, port or 0))
    except OSError as error:
        raise AssocError(
            f"Port {port} is in use, or not open to you. Give --port another, or 0 for a free one."
        ) from error


def server_for(explored: Explored, port: int) -> tuple[uvicorn.Server, str]:
    """A server that is not yet running, and the address that opens it."""
    token = secrets.token_urlsafe(24)
    config = uvicorn.Config(
        Guard(application(explored), port, token),
        http="h11",
        ws="none",
        lifespan="off",
        log_level="error",  # A log of requests would hold the token and the searches.
        proxy_headers=False,
        server_header=False,
        h11_max_incomplete_event_size=_LONGEST_REQUEST,
    )
    return uvicorn.Server(config), f"http://{HOST}:{port}/?token={token}"


def serve(explored: Explored, listening: socket.socket, opens_browser: bool) -> None:
    server, address = server_for(explored, listening.getsockname()[1])
    # In the main thread, uvicorn would take over Ctrl-C and wait for any slow question.
    thread = Thread(target=server.run, args=([listening],), daemon=True)
    thread.start()
    print(address, flush=True)
    say("Open this address in a browser on this machine. Ctrl-C ends the explorer.", "dim")
    if opens_browser:
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    while thread.is_alive():
        thread.join(1)  # On Windows, a wait without an end hears no Ctrl-C.
    raise AssocError("The explorer's server has stopped. Start it again.")
