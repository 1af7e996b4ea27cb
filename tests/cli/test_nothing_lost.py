"""After any failure the old output is intact, and no temporary file remains."""

import os
import signal
import subprocess
import sys

import pytest

from assocmeasures import AssocError
from assocmeasures.tables.results import xlsx_writer

PAIRS = "w1\tw2\tf\n" + "".join(f"a{i}\tb{i}\t{i + 1}\n" for i in range(2000))


def test_a_full_disk(write, shell, tmp_path):
    write("t.tsv", PAIRS), write("out.tsv", "precious")
    # Python ignores the signal, so a write past the limit fails as on a full disk.
    assert "out.tsv" in shell("ulimit -f 8; assoc rank t.tsv -o out.tsv --force", status=1).stderr
    assert "TMPDIR" in shell("ulimit -f 8; cat t.tsv | TMPDIR=. assoc rank - -o out.tsv", 1).stderr
    assert sorted(os.listdir(tmp_path)) == ["out.tsv", "t.tsv"]
    assert (tmp_path / "out.tsv").read_text() == "precious"


def test_a_result_too_long_for_excel_is_kept_as_csv(write, output_of, tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx_writer, "MOST_ROWS", 1999)
    write("t.tsv", PAIRS), write("out.xlsx", "precious"), write("out.csv", "precious")
    with pytest.raises(AssocError, match=r"all rows are in out-2\.csv.* has 2,000: .*--top"):
        output_of("rank t.tsv -o out.xlsx")
    assert (tmp_path / "out-2.csv").read_text().count("\n") == 2001
    assert {(tmp_path / name).read_text() for name in ("out.xlsx", "out.csv")} == {"precious"}


ENDLESS = """
import hashlib
from assocmeasures import Tokenizer, hookimpl

def endless(chunk):
    print("started", flush=True)
    hashlib.pbkdf2_hmac("sha512", b"", b"", 2**31 - 1)  # One call, which Python cannot interrupt.

@hookimpl
def assoc_tokenizers():
    return [Tokenizer("endless", endless)]
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal_stops_even_a_long_call(number, write, tmp_path):
    write("p.py", ENDLESS), write("t.txt", "a b"), write("out.txt", "precious")
    command = "frequencies - --plugin p.py --tokenizer endless -o out.txt"
    with (
        open("t.txt") as text,
        subprocess.Popen(
            [sys.executable, "-B", "-m", "assocmeasures", *command.split()],
            stdin=text,
            stdout=subprocess.PIPE,
            env=os.environ | {"TMPDIR": str(tmp_path)},
            preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
        ) as process,
    ):
        try:
            assert process.stdout.readline() == b"started\n"
            assert len(os.listdir(tmp_path)) == 4
            process.send_signal(number)
            assert process.wait(timeout=30) == 128 + number
        finally:
            process.kill()
    assert sorted(os.listdir(tmp_path)) == ["out.txt", "p.py", "t.txt"]
    assert (tmp_path / "out.txt").read_text() == "precious"


@pytest.mark.parametrize(
    "command",
    [
        "rank - -o t.tsv < t.tsv",
        "frequencies a.txt t.tsv -o t.tsv --force",
        "rank t.tsv >> t.tsv",
        "frequencies a.txt --lemmas t.tsv -o t.tsv",
        "frequencies a.txt --metadata t.tsv -o t.tsv",
        "bias a.txt -a a -b b -c t.tsv -o t.tsv",
    ],
)
def test_no_kind_of_input_is_written_over(command, write, shell, tmp_path):
    write("t.tsv", "word\tf\na\t1\n"), write("a.txt", "a b")
    assert "both an input and the output" in shell(f"assoc {command}", status=2).stderr
    assert (tmp_path / "t.tsv").read_text() == "word\tf\na\t1\n"


def test_an_ascii_locale_keeps_the_letters_of_arguments_and_names(write, shell):
    write("livres/été.txt", "Le café est chaud")
    ascii_locale = "LC_ALL=C PYTHONUTF8=0 PYTHONCOERCECLOCALE=0"
    done = shell(f"{ascii_locale} assoc concordance livres --node CAFÉ")
    assert done.stdout.splitlines()[1] == "livres/été.txt\t1\tLe\tcafé\test chaud"
