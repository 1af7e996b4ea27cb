"""What a plugin's command gets by returning a table, and what one that returns None keeps."""

import json
from pathlib import Path

PLUGIN = """
from __future__ import annotations
from typing import TYPE_CHECKING, Annotated
import typer
from assocmeasures import Description, hookimpl
from assocmeasures.report import Findings
if TYPE_CHECKING:
    import pyarrow as pa

def sizes(most: int = 2) -> pa.Table:
    import pyarrow as pa
    return pa.table({"word": ["a", "b"][:most], "f": [1, 2][:most]})

def greet(output: str = "", quiet: bool = False) -> None:
    print("hello", output, quiet)

def ask(query: Annotated[str, typer.Option("-q")] = "", format: str = ""):
    print(query, format)

class Sizes(Findings):
    def title(self):
        return "Two sizes"

    def draw(self, canvas):
        canvas.panels([""], 2)[0].plot(self.numbers("f"))

@hookimpl
def assoc_commands():
    return [sizes, greet, ask]

@hookimpl
def assoc_findings():
    return [Description("sizes", Sizes, has_figure=True)]
"""


def test_a_table_gets_the_output_options_and_its_findings(shell, write):
    assoc = f"assoc --plugin {write('mine.py', PLUGIN)}"
    done = shell(f"{assoc} sizes --most 1 --format json")
    assert json.loads(done.stdout) == [{"word": "a", "f": 1}]
    assert shell(f"{assoc} sizes -q -o r.html --plot f.png").stderr == ""
    assert "<h1>Two sizes</h1>" in Path("r.html").read_text("utf-8")
    assert Path("f.png").read_bytes().startswith(b"\x89PNG")
    assert "No such option" in shell(f"{assoc} sizes --examples", 2).stderr


def test_a_command_that_prints_keeps_its_own_options(shell, write):
    assoc = f"assoc --plugin {write('mine.py', PLUGIN)}"
    assert shell(f"{assoc} greet --output x --quiet").stdout == "hello x True\n"
    assert shell(f"{assoc} ask -q tea --format mine").stdout == "tea mine\n"
