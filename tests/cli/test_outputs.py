"""An output destroys no input, joins no corpus, and is no more readable than what it replaces."""

import os
from pathlib import Path

import pytest

from assocmeasures import UsageError
from assocmeasures.files.whole_file import whole_file
from assocmeasures.report.own_results import is_our_result

pytestmark = pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning")


@pytest.mark.parametrize(
    ("command", "victim"),
    [
        ("frequencies harbour.txt", "orchard.txt"),
        ("compound harbour.txt --phrases c/1/t.txt", "orchard.txt"),
        ("train-vectors harbour.txt --dimensions 2 --epochs 1", "orchard.txt"),
        ("rank pairs.tsv", "idioms.tsv"),
        ("frequencies c/2/t.txt c/3/t.txt", "c/1/t.txt"),
    ],
)
def test_a_file_that_looks_like_an_input_takes_force(command, victim, assoc, write):
    write("c/1/t.txt", "sea wall"), write("c/2/t.txt", "two"), write("c/3/t.txt", "three")
    before = Path(victim).read_bytes()
    with pytest.raises(UsageError, match=f"{victim} looks like an input.*--force"):
        assoc(f"{command} -o {victim}")
    assert Path(victim).read_bytes() == before
    assoc(f"{command} -o {victim} --force")
    assert Path(victim).read_bytes() != before


def test_a_plugin_file_is_not_replaced(shell, write):
    plugin = (Path(__file__).parents[2] / "plugins/example/assoc_example.py").read_text()
    write("p.py", plugin)
    assert "--force" in shell("assoc measures --plugin p.py -o p.py --format tsv", 2).stderr
    assert Path("p.py").read_text() == plugin


@pytest.mark.parametrize(
    "command",
    [
        *(f"rank pairs.tsv --format {f}" for f in ("csv", "json", "jsonl", "markdown", "parquet")),
        "rank pairs.tsv --format xlsx",
        "frequencies harbour.txt --format html",
        "frequencies harbour.txt",
        "concordance harbour.txt --node ferry",
        "collocations harbour.txt --ngram 3 -m pmi",
        "keywords harbour.txt orchard.txt",
        "bias harbour.txt -a she -b he",
        "embedding-bias vectors.txt -a she -b he -c tea",
        "evaluate pairs.tsv --gold idioms.tsv",
        "explain 1 2 3 4",
        "train-vectors harbour.txt --dimensions 2 --epochs 1",
    ],
)
def test_an_earlier_result_is_replaced(command, assoc):
    assoc(f"{command} -o out.txt")
    assoc("frequencies orchard.txt -o out.txt")
    assert "\ntrees\t" in Path("out.txt").read_text()


@pytest.mark.parametrize(
    "text",
    [
        "word,frequency\ntea,3\n",
        "w1\tw2\tf\tf1\tf2\tN\n",
        "dice\n",
        "12 3\nThe day began\n",
        "PAR1",
    ],
)
def test_a_users_file_is_not_taken_for_a_result(text, write):
    assert not is_our_result(Path(write("t", text)))


@pytest.mark.parametrize(
    ("corpus", "place", "is_found"),
    [
        ("c", "-o c/sub/r.tsv --force", True),
        ("c", "-o elsewhere/r.tsv", True),
        ("c", "--plot c/f.svg", True),
        ("c/*.txt", "-o c/r.txt", True),
        ("c/**/*.txt", "-o c/sub/r.txt", True),
        ("c/*.txt", "-o c/r.tsv", False),
        ("c/*.txt", "-o c/sub/r.txt", False),
        ("c/a.txt", "-o c/r.txt", False),
        ("c", "-o c/.r.tsv", False),
    ],
)
def test_a_result_is_not_put_where_the_next_run_would_count_it(
    corpus, place, is_found, assoc, write
):
    write("c/a.txt", "green tea"), os.mkdir("c/sub"), os.mkdir("elsewhere")
    os.symlink("../elsewhere", "c/more")
    if is_found:
        with pytest.raises(UsageError, match="outside the corpus's folder"):
            assoc(f"collocations {corpus} {place}")
    else:
        assoc(f"collocations {corpus} {place}")
    assert os.path.exists(place.split()[1]) != is_found


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o200])
def test_a_partial_output_is_no_more_readable_than_the_old_file(mode, write):
    (path := Path(write("r.tsv", "old"))).chmod(mode)
    with whole_file(path) as file:
        assert os.fstat(file.fileno()).st_mode & 0o777 & ~mode == 0
    assert path.stat().st_mode & 0o777 == mode
