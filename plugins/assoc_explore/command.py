"""The command `assoc explore`."""

from collections.abc import Callable
from importlib.util import find_spec
from typing import Annotated

from assocmeasures import AssocError, UsageError, hookimpl
from assocmeasures.base import Flag, flat_options, how_to_install, without
from assocmeasures.corpus import CorpusPaths, Reading

USUAL_PORT = 8642
"""The same port each time keeps bookmarks working."""


@without("stopwords", "where", "attribute")  # The page has menus for these.
@flat_options
def explore(
    corpus: CorpusPaths,
    *,
    port: Annotated[
        int | None, Flag(f"The port; 0 picks a free one. By default {USUAL_PORT}, if free.", "N")
    ] = None,
    no_browser: Annotated[bool, Flag("Only print the address; open no browser.")] = False,
    reading: Reading = Reading(),
) -> None:
    """Explore a corpus in your browser.

    Only this machine can reach the page, and only with the address that is printed.
    Texts that are not yet an index are indexed first. Ctrl-C ends it.

    Examples:
        assoc explore docs/examples/harbour.txt
        assoc explore docs/examples/minutes.csv --text-column text
    """
    if port is not None and not 0 <= port <= 65535:
        raise UsageError(f"--port takes a number from 0 to 65535, not {port}.")
    if not all(map(find_spec, ("starlette", "uvicorn", "matplotlib"))):
        raise AssocError(f"assoc explore needs the extra explore: {how_to_install('explore')}.")
    from assoc_explore.opening import opened
    from assoc_explore.serving import listening_socket, serve

    with listening_socket(port, USUAL_PORT) as socket, opened(corpus, reading) as explored:
        serve(explored, socket, opens_browser=not no_browser)


@hookimpl
def assoc_commands() -> list[Callable[..., object]]:
    return [explore]
