"""The manual's examples run, its links lead somewhere, and its generated pages are current."""

import os
import re
import shlex
import warnings

import pytest

from assocmeasures import AssocWarning
from generated import PAGES as GENERATED
from plain import ROOT

README = ROOT / "README.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
RESULT = r"assoc ([^\n]*)\n```\n\n```\n(.*?)```"  # A command, and the table under it.
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(text, language):
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def commands(text):
    for block in blocks(text.replace("\\\n", ""), "sh"):
        yield from re.findall(r"(?:^|bin/)assoc (.*)", block, re.MULTILINE)
    yield from re.findall(r"`assoc (\S+ docs/examples/[^`]*)`", text)


def needs_other_data(words):
    """Whether its input is a corpus that is not ours to ship."""
    path = "".join(words[1:2])
    return bool(re.search("[./]", path)) and not (path.startswith("docs/") or os.path.exists(path))


@each_page
@pytest.mark.usefixtures("examples")
def test_the_examples_run(page, app, output_of, shell):
    for command in commands(read(page)):
        name, *arguments = words = shlex.split(command)
        if needs_other_data(words) or name == "explore":  # Only the flags can be checked.
            assert app.commands[name].make_context(name, arguments).params
        elif {"|", ">", "--plugin", "--cluster"} & set(words):
            shell(f"set -o pipefail; assoc {command}")
        elif name != "--install-completion":
            assert output_of(command) or "-o" in words, command
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", AssocWarning)
        names = {"__name__": "example"}
        for code in blocks(read(page), "python"):
            exec(code, names)


@each_page
def test_the_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            titles = re.findall(r"^#+ (.*)", read(target).lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", t).replace(" ", "-") for t in titles], path
    assert page == README or f"(docs/{page.name})" in read(README)


def result_in_the_readme(part):
    """A command, and the table that is printed under it."""
    pattern = rf"assoc ([^\n]*{part}[^\n]*)\n```\n\n```\n(.*?)```"
    return re.search(pattern, read(README), re.DOTALL).groups()


@pytest.mark.usefixtures("examples")
def test_the_readme_shows_the_first_result_as_it_is(output_of):
    command, table = result_in_the_readme("harbour")
    assert output_of(command, 80).startswith(table)


def test_the_readme_shows_the_real_result_as_it_is(output_of, reference, monkeypatch):
    monkeypatch.chdir(reference / "books")
    command, table = result_in_the_readme("darwin")
    assert output_of(command, 80).startswith(table)


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/tutorial-*.md")), ids=lambda p: p.name)
@pytest.mark.usefixtures("examples")
def test_the_tutorials_show_their_results_as_they_are(page, output_of):
    results = re.findall(RESULT, read(page).replace("\\\n", ""), re.DOTALL)
    assert results
    for command, table in results:
        assert output_of(command, 100).startswith(table), command


@pytest.mark.parametrize("path", GENERATED)
def test_the_generated_pages_are_current(path):
    assert GENERATED[path]() == read(ROOT / path), "Run python tests/generated.py."


def test_the_tutorial_builds_the_example_plugin():
    for name in ("assoc_example.py", "pyproject.toml"):
        assert read(ROOT / "plugins/example" / name) in read(ROOT / "docs/plugins.md")


def test_the_tutorial_builds_the_example_job():
    pieces = blocks(read(ROOT / "docs/plugins.md").partition("## A job of your own")[2], "python")
    assert "\n\n".join(pieces) == read(ROOT / "plugins/example_job/assoc_binomials.py")
