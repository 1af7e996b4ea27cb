import io
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import warnings
from contextlib import redirect_stdout
from pathlib import Path

import pytest
import typer

from assocmeasures import AssocWarning
from assocmeasures.cli.app import build_app
from assocmeasures.text import jit
from plain import ROOT


@pytest.fixture(scope="session", autouse=True)
def scripts_on_path():
    """`assoc` is the one beside this Python, whether or not its environment is activated."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        yield


@pytest.fixture(scope="session")
def reference():
    if not (folder := os.environ.get("ASSOC_REFERENCE_DATA")):
        pytest.skip("ASSOC_REFERENCE_DATA is not set")
    return Path(folder)


@pytest.fixture(autouse=True)
def as_in_a_new_process(monkeypatch):
    monkeypatch.setattr(jit, "_bytes_seen", 0)


@pytest.fixture(params=["plain", "compiled"])
def either_kernels(request, monkeypatch):
    monkeypatch.setenv("ASSOC_COMPILE", "1" if request.param == "compiled" else "0")
    monkeypatch.setattr(jit, "COMPILE_ABOVE", float("inf"))


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into an empty working folder, and returns its name."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def shell(tmp_path):
    """Runs a command line in the working folder. A traceback always fails."""

    def shell(command, status=0):
        done = subprocess.run(
            ["bash", "-c", command], cwd=tmp_path, capture_output=True, encoding="utf-8"
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == status, done.stderr
        return done

    return shell


@pytest.fixture
def examples(tmp_path, monkeypatch):
    """Makes the working folder one in which the manual's examples run."""
    for folder in ("docs/examples", "plugins/example", "plugins/example_job"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def app():
    return typer.main.get_command(build_app())


class _Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def output_of(app, capfd, monkeypatch):
    """Runs `assoc` in this process, which is far quicker than `shell`, and returns its output.

    Given a width, the output goes to a terminal of so many columns.
    """
    monkeypatch.setattr(tempfile, "tempdir", tempfile.tempdir)  # --temp-dir sets it.

    def output_of(arguments, width=None):
        capfd.readouterr()
        monkeypatch.setenv("COLUMNS", str(width or 80))
        monkeypatch.setenv("TERM", "xterm")
        screen = _Terminal()
        with warnings.catch_warnings(), redirect_stdout(screen if width else sys.stdout):
            warnings.simplefilter("ignore", AssocWarning)
            status = app.main(shlex.split(arguments), "assoc", standalone_mode=False)
        assert not status
        return re.sub(r"\x1b\[[012]m", "", screen.getvalue()) if width else capfd.readouterr().out

    return output_of


@pytest.fixture
def assoc(app, tmp_path, monkeypatch):
    """Runs a command line in this process, in a copy of the folder of examples."""
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return lambda line: app(shlex.split(line), standalone_mode=False)
