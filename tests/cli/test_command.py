import json
import os
import re
import signal
import subprocess

import pyarrow.parquet as pq
import pytest

from assocmeasures import InputError, rank
from assocmeasures.base import threads
from assocmeasures.base.version import __version__
from plain import ROOT

HARBOUR = ROOT / "docs/examples/harbour.txt"
PAIRS = ROOT / "docs/examples/pairs.tsv"


def imported(shell, arguments):
    log = shell(f"python -X importtime -m assocmeasures {arguments}").stderr
    return set(re.findall(r"\| +(\w+)", log))


def test_only_the_compiled_path_imports_numba_and_a_first_run_says_so(shell, monkeypatch, tmp_path):
    monkeypatch.delenv("ASSOC_COMPILE", raising=False)
    slow = {"llvmlite", "matplotlib", "xlsxwriter", "spacy", "pypdf"}
    assert not slow & imported(shell, f"collocations {HARBOUR} --stopwords german")
    monkeypatch.setenv("ASSOC_COMPILE", "1")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    runs = [shell(f"assoc collocations {HARBOUR}").stderr.count("Compiling") for _ in range(2)]
    assert runs == [1, 0]


def test_a_shell_and_python_get_the_same_sentence(shell, write):
    with pytest.raises(InputError) as caught:
        rank(write("t.csv", "w1,w2,f\na,b,-1\n"))
    done = shell("assoc rank t.csv", status=1)
    assert (done.stdout, done.stderr) == ("", f"Error: {caught.value}\n")


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("--top x", 2),
        ("--side up", 2),
        ("-o r.docx", 2),
        ("-o t.tsv", 2),
        ("-o nowhere/r.tsv", 1),
        ("-o '~nobody-here/r.tsv'", 1),
        (f"-o {'x' * 300}.tsv", 1),
        ("--count n", 1),
        ("> /dev/full", 1),
    ],
)
def test_exit_statuses(arguments, status, shell, write, tmp_path):
    write("t.tsv", PAIRS.read_text())
    assert "Error" in shell(f"assoc rank t.tsv {arguments}", status).stderr
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("t.tsv", PAIRS.read_text())]


def test_pipes_as_input(shell):
    expected = shell(f"assoc bias {HARBOUR} -a she -b he").stdout
    assert expected.count("\n") > 2
    assert shell(f"cat {HARBOUR} | assoc bias - -a <(echo she) -b he").stdout == expected
    ranked = shell(f"assoc rank {PAIRS} --format parquet | assoc rank -").stdout
    assert ranked == shell(f"assoc rank {PAIRS}").stdout


def test_parquet_carries_the_version_and_the_settings(shell, tmp_path):
    shell(f"assoc collocations {HARBOUR} -m g2 --keep-case --min-freq 3 -o r.parquet")
    record = json.loads(pq.read_schema(tmp_path / "r.parquet").metadata[b"assocmeasures"])
    settings = record["settings"]
    assert (record["version"], record["command"]) == (__version__, "collocations")
    assert (settings["measure"], settings["min_freq"]) == (["llr"], 3)
    assert settings["corpus"]["keep_case"] is True


def test_the_summary_steers_and_quiet_keeps_only_warnings(shell):
    summary = shell(f"assoc collocations {HARBOUR} --min-freq 1 -m odds_ratio --side low").stderr
    for part in ("387 tokens", "ends a sentence", "--stopwords english", "once or twice"):
        assert part in summary
    lines = shell(f"assoc bias {HARBOUR} -a she,queen -b he --quiet").stderr.splitlines()
    assert [line.startswith("Warning") and "queen" in line for line in lines] == [True]


def test_a_terminated_run_leaves_no_temporary_file(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(["assoc", "collocations", "-"], stdin=-1, env=environment) as process:
        process.stdin.write(b"some words\n" * 100_000)  # More than a pipe holds: it is reading.
        process.stdin.flush()
        assert any(tmp_path.iterdir())
        process.send_signal(signal.SIGTERM)
    assert not any(tmp_path.iterdir())


def test_compound_writes_text_and_takes_no_stop_list(shell, write, tmp_path):
    write("t.txt", "Green tea, green. Tea!")
    command = f"assoc compound t.txt --phrases {write('p.txt', 'GREEN TEA')}"
    shell(f"{command} -o out.txt")
    assert (tmp_path / "out.txt").read_text() == "green_tea green\ntea\n"
    assert "--stopwords" in shell(f"{command} --stopwords english", status=2).stderr


def test_wildcards_are_not_expanded_on_windows(shell, write):
    write("t.txt", "The nurse came."), write("nursery.txt", "")
    # The parser asks only `os.name`, which pathlib must not see changed.
    program = """
import os, sys, types
from assocmeasures.cli.app import main
sys.modules["typer.core"].os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
main()"""
    done = shell(f"python {write('p.py', program)} concordance t.txt --node 'nurs*'")
    assert "The\tnurse\tcame" in done.stdout


def test_ctrl_c_during_start_up_is_quiet(shell, write):
    write("typer.py", "import os, signal\nos.kill(os.getpid(), signal.SIGINT)")
    start = "import signal, runpy; signal.signal(2, signal.default_int_handler); "
    done = shell(
        f"python -c \"{start} runpy.run_module('assocmeasures', run_name='__main__')\"; echo $?"
    )
    assert (done.stdout, done.stderr) == ("130\n", "")


def test_one_job_also_writes_on_one_thread(write, output_of, monkeypatch):
    sizes, pool = [], threads.ThreadPoolExecutor
    monkeypatch.setattr(
        threads, "ThreadPoolExecutor", lambda size: sizes.append(size) or pool(size)
    )
    monkeypatch.setattr(threads.os, "sched_getaffinity", lambda _: range(4), raising=False)
    write("t.txt", "a b a b")
    output_of("frequencies t.txt --jobs 1")
    assert set(sizes) == {1}
