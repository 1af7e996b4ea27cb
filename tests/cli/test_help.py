"""`--help`, and completion in the shell. `test_docs.py` runs the examples."""

import re

import pytest

from plain import ROOT

EVERY_HELP = """
import sys, typer
from assocmeasures.cli.app import build_app

app = typer.main.get_command(build_app())
for command in ([], *([name] for name in app.commands)):
    app.main([*command, "--help"], standalone_mode=False)
print(*sys.modules, file=sys.stderr)
"""


def test_no_help_imports_a_numerical_library(shell, write):
    done = shell(f"python {write('helps.py', EVERY_HELP)}")
    assert done.stdout.count("Usage:") > 10
    assert not {"numpy", "pyarrow", "scipy", "llvmlite", "matplotlib"} & set(done.stderr.split())


def test_every_help_fits_and_ends_with_the_examples_of_the_manual(app, output_of):
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    for name in ("", *app.commands):
        text = output_of(f"{name} --help")
        assert max(map(len, text.splitlines())) <= 80
        examples = text.partition("\nExamples:\n")[2].splitlines()
        assert any(line.startswith(f"  assoc {name}") for line in examples), name
        assert all(f"\n{line.strip()}\n" in manual for line in examples)


def test_options_stand_under_headings(output_of):
    _, *parts = re.split(r"\n(\w[\w ]+):\n", output_of("bias --help"))
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    for heading, flag in {
        "Groups and targets": "--preset",
        "Scores and rows": "--top",
        "Significance": "--max-q",
        "Time and memory": "--jobs",
        "Reading the text": "--tokenizer",
        "Output": "--format",
    }.items():
        assert f"  {flag} " in sections[heading]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("co", "collocations compound concordance"),
        ("bias t.txt --stopw", "--stopwords"),
        ("rank t.tsv --side ", "high low both"),
        ("rank t.tsv -m llr,log_d", "llr,log_dice"),
        ("frequencies t.txt --tokenizer wh", "whitespace"),
        ("measures chi", "chi2 chi2_yates"),
        ("rank ", ""),  # So the shell offers files.
        ("rank t.tsv -o ", ""),
    ],
)
def test_completion(typed, offered, output_of, monkeypatch, capfd):
    monkeypatch.setenv("_ASSOC_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"assoc {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split(" "))))
    with pytest.raises(SystemExit, match="0"):
        output_of("")
    assert capfd.readouterr().out.split() == offered.split()


def test_bash_installs_completion_and_uses_it(shell):
    done = shell(
        "export HOME=$PWD; assoc --install-completion >&2; source ~/.bashrc; "
        "COMP_WORDS=(assoc rank t.tsv -m llr,pm); COMP_CWORD=4; "
        'read -r _ _ _ _ function _ < <(complete -p assoc); $function assoc; echo "$COMPREPLY"'
    )
    assert done.stdout == "llr,pmi\n"
