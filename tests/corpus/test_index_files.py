"""An index is written whole or not at all, and damage to it never changes a result."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from assoc_collocations import collocations
from assocmeasures import (
    AssocError,
    Corpus,
    InputError,
    UsageError,
    concordance,
    frequencies,
    index,
)
from assocmeasures.search.indexing import building
from plain import ROOT

TEXT = "The sea wall held.     Of the sea, she wrote.\nA wall fell. The Sea Wall stood.\n"


@pytest.fixture
def saved(write):
    index(write("a.txt", TEXT * 3), "a.assoc")
    return Path("a.assoc")


def answers(path):
    corpus = Corpus(path)
    return [
        concordance(corpus, node="sea", show="folder").to_pylist(),
        collocations(corpus, node="sea", window=2, min_freq=1).to_pylist(),
        frequencies(corpus).to_pylist(),
    ]


def test_a_changed_bit_in_any_file_is_an_error_or_changes_nothing(saved):
    expected, noticed = answers(saved), {}
    for file in sorted(saved.iterdir()):
        if not (whole := file.read_bytes()):
            continue
        at = len(whole) // 2 if file.suffix == ".json" else 0
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        try:
            assert answers(saved) == expected
        except InputError as error:
            noticed[file.name] = str(error)
        file.write_bytes(whole)
    assert {"text.bin", "attribute-0.ids.sum", "attribute-0.before.bin", "spans.bin"} <= set(
        noticed
    )
    assert all("a.assoc is damaged" in message for message in noticed.values())


@pytest.mark.parametrize("name", ["assoc-index.json", "text.bin", "attribute-0.positions.sum"])
def test_a_file_that_is_short_or_missing_is_noticed_at_once(saved, name):
    (saved / name).write_bytes((saved / name).read_bytes()[:-3])
    with pytest.raises(InputError, match=r"a\.assoc is damaged"):
        Corpus(saved)
    (saved / name).unlink()
    with pytest.raises(InputError, match=f"{name} is missing"):
        Corpus(saved)


def test_the_parts_of_two_indexes_cannot_be_mixed(saved, write):
    index(write("b.txt", TEXT.replace("wall held", "held wall") * 3), "b.assoc")
    for ending in ("bin", "sum"):
        shutil.copy(f"b.assoc/attribute-0.ids.{ending}", saved)
    with pytest.raises(InputError, match="damaged"):
        frequencies(saved)


def test_a_later_version_is_refused(saved):
    manifest = saved / "assoc-index.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"version": 2}))
    with pytest.raises(InputError, match=r"version 2 .* Upgrade"):
        Corpus(saved)


def test_a_failure_leaves_the_earlier_index_and_nothing_else(saved, write, monkeypatch):
    expected = answers(saved)

    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(building.Postings, "write", fail)
    with pytest.raises(AssocError, match="No space left"):
        index(write("b.txt", "Other words."), saved)
    assert answers(saved) == expected
    assert sorted(path.name for path in Path().iterdir()) == ["a.assoc", "a.txt", "b.txt"]


def test_only_an_index_is_replaced(saved, write):
    assert len(frequencies(index(write("b.txt", "Other words."), saved))) == 2
    for kept, place in [("a.assoc/notes.txt", saved), ("c.assoc/x", "c.assoc"), ("d.assoc",) * 2]:
        write(kept, "Mine.")
        with pytest.raises(UsageError, match="new name"):
            index("a.txt", place)
        assert Path(kept).read_text() == "Mine."


def test_an_index_among_the_texts_is_not_read_as_one(saved):
    assert frequencies(".").to_pylist() == frequencies("a.txt").to_pylist()
    with pytest.raises(UsageError, match="alone"):
        Corpus(saved, "a.txt")


def test_what_belongs_to_a_question_is_not_stored(saved):
    with pytest.raises(UsageError, match="--keep-case is not stored"):
        index(Corpus("a.txt", keep_case=True), "b.assoc")


def test_a_look_up_needs_neither_kernels_nor_scipy(write):
    index(write("long.txt", TEXT * 4000), "long.assoc")  # A pass over so much would be compiled.
    program = """
import sys
from assoc_collocations import collocations
from assocmeasures import concordance

assert len(concordance("long.assoc", node="sea wall")) == 8000
assert len(collocations("long.assoc", node="sea", window=5))
assert not {"llvmlite", "scipy"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    ("name", "source", "options", "node"),
    [
        ("minutes", "minutes.csv", {"text_column": "text"}, "the"),
        ("ferry", "ferry.conllu", {}, "ferry"),
    ],
)
@pytest.mark.filterwarnings("ignore::assocmeasures.AssocWarning")
def test_version_1_still_opens(name, source, options, node, monkeypatch, tmp_path):
    """These indexes are never made anew: every release must read them as they are."""
    shutil.unpack_archive(Path(__file__).with_name("indexes_of_version_1.zip"), tmp_path)
    monkeypatch.chdir(ROOT / "docs/examples")
    saved, source = Corpus(tmp_path / f"{name}.assoc"), Corpus(source, **options)
    by = {"by": "committee"} if options else {"relation": "amod"}
    for job, question in [
        (frequencies, {}),
        (concordance, {"node": node}),
        (collocations, {"node": node, "window": 2, "min_freq": 1}),
        (collocations, {"min_freq": 1, **by}),
    ]:
        assert job(saved, **question).to_pylist() == job(source, **question).to_pylist() != []
