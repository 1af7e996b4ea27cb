"""What is made to be shared names no folder, and quotes the corpus only if asked."""

import base64
import re
import shutil
import zipfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from assoc_bias import bias
from assoc_keywords import keywords
from assocmeasures import Corpus, UsageError
from assocmeasures.tables.results.record import settings_of
from plain import ROOT

pytestmark = pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning")


@pytest.fixture(autouse=True)
def ward(assoc, write):
    shutil.copytree(ROOT / "docs/examples", "Smith, J/ward nine")
    write("Smith, J/ward nine/lemmas.txt", "be\tis\nbe\twas\n")
    write("Smith, J/ward nine/m.csv", "file,sex\na.txt,F\nb.txt,M\n")
    write("ward/a.txt", "She had tea and/or milk.\n" * 5), write("ward/b.txt", "He had tea.\n" * 5)
    write("ward/README", "About."), write("ward2/a.txt", "He had milk.\n" * 5)
    with zipfile.ZipFile("c.zip", "w") as archive:
        archive.writestr("ward/a.txt", "tea")


def contents(path):
    if path.endswith(".parquet"):
        return f"{(table := pq.read_table(path)).schema.metadata} {table.to_pylist()}"
    page = Path(path).read_text("utf-8")
    figures = [base64.b64decode(data).decode() for data in re.findall(r'base64,([^"]*)', page)]
    return re.sub(r'base64,[^"]*', "", page) + "".join(figures)


@pytest.mark.parametrize("output", ["r.parquet", "r.html --examples"])
@pytest.mark.parametrize(
    "command",
    [
        "frequencies ward --lemmas @/lemmas.txt --stopwords @/stop.txt",
        "frequencies 'ward*/*.txt' @/harbour.txt ward/a.txt",
        "concordance ward ward2 c.zip --node had,tea",
        "collocations @/lines.en.txt --aligned @/lines.de.txt --min-freq 1 --temp-dir @",
        "keywords ward ward2",
        "keywords ward --by file",
        "keywords ward --by sex --metadata @/m.csv",
        "keywords @/orchard.txt @/general.tsv --reference-size 1000000",
        "evaluate @/pairs.tsv --gold @/idioms.tsv",
        "embedding-bias @/vectors.txt -a she -b he -c tea",
    ],
)
def test_no_folder_is_stored(command, output, assoc, write, tmp_path):
    write("Smith, J/ward nine/stop.txt", "the\n")
    if command.startswith(("concordance", "evaluate", "embedding-bias")):
        output = output.removesuffix(" --examples")
    assoc(command.replace("@", f"'{tmp_path}/Smith, J/ward nine'") + f" -o {output}")
    assert not re.findall(rf"\bward|Smith|{tmp_path.name}", contents(output.split()[0]))


def test_files_of_one_name_stay_apart(assoc):
    assoc("concordance ward ward2 --node had -o r.parquet")
    files = pq.read_table("r.parquet")["file"].unique().to_pylist()
    assert files == ["a.txt (1)", "b.txt", "a.txt (2)"]
    settings = settings_of(keywords(Path("ward/a.txt"), "ward2/a.txt"))
    assert [settings[side]["name"] for side in ("target", "reference")] == [
        "the target",
        "the reference",
    ]


def test_a_word_with_a_slash_is_no_path(write):
    write("and/t.txt", "she and/or he")
    settings = settings_of(
        bias(Corpus("and", tokenizer="whitespace"), a="she", b="he", c=["and/or"])
    )
    assert (settings["c"], settings["corpus"]["name"]) == (["and/or"], "1 file")


def test_lines_are_quoted_only_with_examples(assoc):
    assoc("frequencies ward -o plain.html"), assoc("frequencies ward -o quoting.html --examples")
    plain, quoting = (
        re.sub("</?(mark|td)>", "", contents(f"{n}.html")) for n in ("plain", "quoting")
    )
    assert "She had tea" in quoting
    assert "She had tea" not in plain
    assert "--examples" in plain
    assert "--examples" in quoting
    with pytest.raises(UsageError, match=r"-o report\.html"):
        assoc("frequencies ward --examples")
