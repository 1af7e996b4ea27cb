"""The packaging and the acceptance cases."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from urllib.request import ProxyHandler, build_opener

import pytest

from plain import ROOT


def test_the_wheel_runs_every_command_outside_the_checkout(shell, tmp_path, monkeypatch):
    pip = "python -m pip --quiet --disable-pip-version-check"
    shell(f"{pip} wheel --no-deps --no-build-isolation {ROOT}")
    shell(f"{pip} install --no-deps --target site *.whl")
    # Without `site`, Python cannot see the checkout that an editable install points to.
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(["site", sysconfig.get_path("purelib")]))
    shutil.copytree(ROOT / "docs/examples", tmp_path, dirs_exist_ok=True)
    for command, word in {
        "rank pairs.tsv": "sense",
        "collocations harbour.txt --stopwords english": "ferry",
        "keywords orchard.txt harbour.txt": "trees",
        "bias harbour.txt --preset gender": "ledger",
    }.items():
        assert word in shell(f"python -S site/bin/assocmeasures {command}").stdout
    assert_serves_pages(tmp_path)


def assert_serves_pages(folder):
    explore = "-S site/bin/assocmeasures explore harbour.txt --port 0 --no-browser"
    command = [sys.executable, *explore.split()]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            address, opener = process.stdout.readline().strip(), build_opener(ProxyHandler({}))
            for path, text in {
                "concordance?q=ferry&": "ferry",
                "static/explore.js?": "fetch",
            }.items():
                with opener.open(address.replace("/?", f"/{path}")) as page:
                    assert text in page.read().decode()
        finally:
            process.terminate()


@pytest.mark.parametrize(("compiled", "areas"), [("0", ""), ("1", "inference")])
def test_the_acceptance_cases(compiled, areas, shell, monkeypatch):
    monkeypatch.setenv("ASSOC_COMPILE", compiled)
    done = shell(f"{sys.executable} {ROOT}/tests/acceptance/tools/check-cases {areas} >&2")
    assert re.search(r"^([1-9]\d*) of \1 cases hold", done.stderr, re.MULTILINE)
