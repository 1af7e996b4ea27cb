import shutil
import socket
from contextlib import ExitStack, contextmanager
from threading import Thread

import pytest
from playwright.sync_api import sync_playwright

from assoc_explore.opening import opened
from assoc_explore.serving import server_for
from assocmeasures.corpus import Reading


@contextmanager
def _running(paths, reading):
    with socket.create_server(("127.0.0.1", 0)) as own, opened(paths, reading) as explored:
        server, address = server_for(explored, own.getsockname()[1])
        thread = Thread(target=server.run, args=([own],), daemon=True)
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="module")
def explorer():
    """Starts an explorer in this process, and gives its address."""
    with ExitStack() as stack:
        yield lambda *paths, **options: stack.enter_context(
            _running(list(map(str, paths)), Reading(**options))
        )


@pytest.fixture(scope="module")
def one_tab():
    """With the errors of its scripts, and any dialog that a text has opened."""
    if not (path := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as one:
        tab, faults = one.new_page(reduced_motion="reduce"), []
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        yield tab, faults


@pytest.fixture
def tab(one_tab):
    """It leaves out figures, which take long to draw, unless a test removes that route."""
    tab, faults = one_tab
    tab.context.clear_cookies()
    tab.route("**/result.svg?*", lambda route: route.fulfill(status=204))
    faults.clear()
    yield tab
    tab.unroute_all()
    assert not faults
