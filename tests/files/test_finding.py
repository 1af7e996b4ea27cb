"""Which files a corpus has: each text once, and nothing else."""

import logging
import os
import stat
import zipfile

import pytest

from assocmeasures import Corpus, InputError, concordance, frequencies
from assocmeasures.corpus.plain.segments import Segment
from assocmeasures.files.finding import all_sources, one_source
from assocmeasures.text import blocks


def words(*paths):
    result = frequencies(Corpus(*paths))
    return dict(zip(result["word"].to_pylist(), result["f"].to_pylist(), strict=True))


@pytest.fixture
def linked(write):
    write("c/b.txt", "tea"), write("c/x/one.txt", "milk"), write("c/y/two.txt", "sugar")
    os.symlink("b.txt", "c/a-link.txt"), os.link("c/b.txt", "c/y/hard.txt")
    os.symlink("../y", "c/x/to-y"), os.symlink("../x", "c/y/to-x"), os.symlink("..", "c/x/up")


@pytest.mark.usefixtures("linked")
@pytest.mark.parametrize(
    "paths",
    [["c"], ["c", "c/b.txt", "./c/"], ["c/**/*.txt"], ["c/**"], ["c/*"], ["c/*/", "c/?.txt"]],
)
def test_a_file_counts_once_whatever_its_names(paths):
    assert words(*paths) == {"tea": 1, "milk": 1, "sugar": 1}


@pytest.mark.usefixtures("linked")
def test_a_file_keeps_its_own_name():
    found = concordance("c", node="tea,milk,sugar")["file"].to_pylist()
    assert found == ["c/b.txt", "c/x/one.txt", "c/y/two.txt"]


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_a_member_of_an_archive_counts_once(write):
    link = zipfile.ZipInfo("latest.txt")
    link.external_attr = stat.S_IFLNK << 16
    with zipfile.ZipFile("c.zip", "w") as archive:
        for name, text in [("a.txt", "old"), ("a.txt", "tea"), ("b.txt", "tea"), (link, "b.txt")]:
            archive.writestr(name, text)
        archive.writestr("README", "about")
    os.symlink("c.zip", "d.zip")
    assert words("c.zip", "d.zip") == {"tea": 2}
    ours, theirs = ([s.identity for s in all_sources([name])] for name in ("c.zip", "d.zip"))
    assert ours == theirs
    assert len(set(ours)) == 2


def test_a_readme_and_a_licence_count_only_if_named(write, caplog):
    about = ["LICENSE-MIT", "README.md", "licence.txt", "sub/COPYING", "sub/ReadMe_en.txt"]
    for name in about:
        write(f"c/{name}", "about")
    write("c/licence-to-kill.txt", "tea")
    with caplog.at_level(logging.INFO):
        assert words("c") == words("c/*") == {"tea": 1}
    assert all(name in caplog.text for name in about)
    assert words("c", "c/README.md") == {"tea": 1, "about": 1}
    with pytest.raises(InputError, match="COPYING"):
        words("c/sub")


@pytest.mark.parametrize("path", ["c", "c/*/*.txt", "c/**/*.txt", "c/*/b.txt"])
def test_a_folder_that_cannot_be_opened_is_an_error(path, write, monkeypatch):
    write("c/open/b.txt", "tea"), write("c/shut/b.txt", "milk")

    def shut(function):  # An administrator could open it whatever its mode.
        def refusing(path):
            if str(path).startswith("c/shut/" if function.__name__ == "lstat" else "c/shut"):
                raise PermissionError(13, "Permission denied", str(path))
            return function(path)

        return refusing

    with monkeypatch.context() as patch:
        for name in ("scandir", "listdir", "lstat"):
            patch.setattr(os, name, shut(getattr(os, name)))
        with pytest.raises(InputError, match=r"c/shut.*Permission denied"):
            all_sources([path])


@pytest.mark.parametrize(
    ("size", "decoded"), [(100, False), (blocks.BLOCK_BYTES, False), (100, True)]
)
def test_a_file_that_has_shrunk_since_it_was_measured(size, decoded, write):
    segment = Segment(
        one_source(write("t.txt", "tea " * 500)), "utf-8", False, 0, 4000, decoded=decoded
    )
    with pytest.raises(InputError, match=r"t\.txt became shorter"):
        list(segment.pieces(size, lambda _: None))


def test_any_file_that_shrinks_while_it_is_open(write):
    source = one_source(write("t.conllu", "tea " * 500))
    with pytest.raises(InputError, match="became shorter"), source.text("utf-8"):
        os.truncate("t.conllu", 8)


@pytest.mark.parametrize("name", ["a.txt", "encrypted.txt"])
def test_a_locked_archive_is_told_by_its_flag(name, write):
    with zipfile.ZipFile(write("c.zip", ""), "w") as archive:
        archive.writestr(name, "green tea")
        archive.getinfo(name).flag_bits |= 1
    with pytest.raises(InputError, match=f"c.zip/{name} is locked with a password"):
        frequencies("c.zip")
