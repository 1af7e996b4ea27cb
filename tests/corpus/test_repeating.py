import pyarrow as pa

from assocmeasures import Corpus
from assocmeasures.corpus.columns.repeating import repeating_columns
from assocmeasures.corpus.corpus import unpack


def columns(corpus):
    contents = unpack(corpus)
    return repeating_columns(contents.reader, contents.reading)


def test_a_table_column_repeats_unless_it_is_constant_or_unique():
    table = {"id": [1, 2, 3], "author": list("aab"), "lang": ["en"] * 3, "text": list("xxy")}
    assert columns(Corpus.from_table(pa.table(table | {"tags": [[1], [1], [2]]}))) == ["author"]


def test_only_the_metadata_of_the_corpus_own_files_counts(tmp_path):
    for name in "abc":
        (tmp_path / f"{name}.txt").write_text("tea")
    meta = tmp_path / "meta.csv"
    meta.write_text("file,author,year\na,Eliot,1\nb,Eliot,2\nc,Hardy,3\nd,Hardy,3\n")
    assert columns(Corpus(tmp_path / "*.txt", metadata=meta)) == ["author"]
    meta.write_text("file,author\nz,Eliot\n")
    assert columns(Corpus(tmp_path / "*.txt", metadata=meta)) == []


def test_the_attributes_of_marked_texts(tmp_path):
    texts = (f'<text id="{i}" by="{by}">\ntea\tNN\ttea\n</text>\n' for i, by in enumerate("aab"))
    (path := tmp_path / "t.vrt").write_text("".join(texts))
    assert columns(Corpus(path)) == ["text_by"]
    assert columns(Corpus.from_texts(["tea", "tea", "milk"])) == []
