"""mypy sees the options of the public functions, as a user has them installed."""

import re

from plain import ROOT

PROGRAM = """\
from pathlib import Path
from assoc_bias import bias
from assoc_collocations import collocations
from assoc_embeddings import embedding_bias
from assoc_keywords import keywords
from assocmeasures import Corpus, rank
bias("t.txt", window=5)
bias("t.txt", windw=5)  # wrong
bias("t.txt", window="5")  # wrong
collocations(Corpus(Path("t.txt"), keep_case=True), measure=["llr", "pmi"], side="low")
collocations("t.txt", side="lowest")  # wrong
keywords(Corpus.from_texts(["a"], keep_case=True), "u.txt", top=3)
keywords("t.txt", "u.txt", 3)  # wrong
embedding_bias("v.txt", sead=1)  # wrong
rank("t.tsv", min_feq=1)  # wrong
Corpus("t.txt", keepcase=True)  # wrong
Corpus.from_table("t.csv", text_colum="text")  # wrong
"""


def test_wrong_calls_are_type_errors_and_right_ones_are_not(shell, write, monkeypatch):
    pip = "python -m pip --quiet --disable-pip-version-check"
    shell(f"{pip} install --no-deps --no-build-isolation --no-compile --target site {ROOT}")
    monkeypatch.setenv("PYTHONPATH", "site")
    write("program.py", PROGRAM)
    # Stubs are still followed. To read all our source would be slow.
    report = shell("python -m mypy --strict --follow-imports=skip program.py || true").stdout
    found = {int(line) for line in re.findall(r"^program.py:(\d+): error", report, re.MULTILINE)}
    lines = enumerate(PROGRAM.splitlines(), 1)
    assert found == {number for number, line in lines if line.endswith("# wrong")}, report
