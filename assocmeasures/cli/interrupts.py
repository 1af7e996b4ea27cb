"""Ends a run at a signal, tidily and at once, also within a call that Python cannot interrupt."""

import os
import signal
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import NoReturn

from assocmeasures.base import temporary

_GRACE_SECONDS = 0.4
_SHOW_CURSOR = b"\x1b[?25h\n"
_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


class _Stopped(BaseException):
    """Unwinds the run, which closes a cluster and removes temporary files."""


def _leave(number: int) -> NoReturn:
    """Python's own way out can crash while other threads are in compiled code."""
    with temporary.lock:
        temporary.remove_all()
        if os.isatty(2):
            with suppress(OSError):  # The terminal may be gone.
                os.write(2, _SHOW_CURSOR)  # A progress bar hides it.
        os._exit(128 + number)


def _watch(ours: socket.socket, theirs: socket.socket) -> None:
    while (number := ours.recv(1)[0]) not in _SIGNALS:
        pass
    time.sleep(_GRACE_SECONDS)  # The exception goes first.
    _leave(number)


@contextmanager
def heeding_signals() -> Iterator[None]:
    received: list[int] = []
    is_running = True

    def stop(number: int, _: object) -> None:
        if not is_running:
            _leave(number)
        received.append(number)
        sys.unraisablehook = lambda _: None  # The exception may land in a finaliser.
        raise _Stopped

    ours, theirs = socket.socketpair()
    theirs.setblocking(False)
    signal.set_wakeup_fd(theirs.fileno())
    Thread(target=_watch, args=(ours, theirs), daemon=True).start()
    try:
        for number in _SIGNALS:
            if signal.getsignal(number) != signal.SIG_IGN:  # As under nohup.
                signal.signal(number, stop)
        yield
    finally:
        is_running = False
        if received:  # Whatever error an interrupted import has made of the exception.
            _leave(received[0])
