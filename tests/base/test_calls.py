"""Each call has its own summary, warnings and temporary files, and its result carries them."""

import gzip
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from assoc_collocations import collocations
from assocmeasures import AssocWarning, Corpus, concordance, frequencies
from assocmeasures.base import messages
from assocmeasures.base.threads import in_threads
from assocmeasures.tables.results.record import job_function, shareable, summary_of
from plain import column


class InStep(messages.Listener):
    """Holds a call at each of its steps, until the other call has come as far."""

    def __init__(self, barrier):
        self.barrier, self.notes, self.warnings = barrier, [], []

    def note(self, text):
        self.notes.append(text)
        self.barrier.wait(60)

    def warn(self, text):
        self.warnings.append(text)


def test_two_calls_at_once(write, tmp_path):
    barrier = Barrier(2)

    def ask(name):
        (tmp_path / f"temp_{name}").mkdir()
        inner = write(f"{name}/{name}.txt.gz", gzip.compress(f"{name} is good.\n".encode() * 99))
        with messages.listening(listener := InStep(barrier)):
            options = {"stopwords": f"no{name}", "temp_dir": f"temp_{name}", "memory": "1K"}
            return frequencies(inner, jobs=2, **options), listener

    with ThreadPoolExecutor(2) as pool:
        tea, milk = pool.map(ask, ["tea", "milk"])
    for (result, listener), own, other in ((tea, "tea", "milk"), (milk, "milk", "tea")):
        summary = summary_of(result)
        assert own in column(result, "word")
        assert summary.notes[0].startswith(f"Read {own}.txt.gz: 297 tokens")
        assert listener.notes[0].startswith(f"Read {own}/{own}.txt.gz: 297 tokens")
        assert summary.warnings == listener.warnings
        assert f"(no{own})" in summary.warnings[0]
        assert other not in f"{result.schema.metadata} {listener.notes}"
        assert not os.listdir(f"temp_{own}")


def test_two_calls_copy_their_input_to_their_own_folders(tmp_path):
    barrier = Barrier(2)

    @job_function
    def copies(text, *, temp_dir):
        barrier.wait(60)
        corpus = Corpus.from_texts([text])
        barrier.wait(60)
        found = [path.read_text().strip("\0") for path in temp_dir.iterdir()]
        del corpus
        return pa.table({"text": found})

    def ask(name):
        (tmp_path / name).mkdir()
        return column(copies(name, temp_dir=tmp_path / name), "text")

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(ask, ["tea", "milk"])) == [["tea"], ["milk"]]


def test_a_call_is_followed_into_its_threads():
    @job_function
    def job():
        in_threads(messages.warn, ["b", "a", "b"], 2)
        messages.caption("Below.")
        return pa.table({})

    with pytest.warns(AssocWarning):
        assert summary_of(job()) == messages.Summary([], ["Below."], ["a", "b"])


def test_what_a_corpus_said_is_in_each_summary_and_is_logged_once(write, caplog):
    write("ward/a.txt", "green tea"), write("ward/README", "About.")
    with caplog.at_level(logging.INFO, "assocmeasures"):
        corpus = Corpus("ward")
        results = [frequencies(corpus), concordance(corpus, node="tea"), frequencies(corpus)]
    assert caplog.text.count("Left out as a README") == 1
    for result in [*results, frequencies("ward")]:
        notes = summary_of(result).notes
        assert notes.count("Left out as a README or a licence: README.") == 1
        assert "ward" not in str(result.schema.metadata)


def test_a_result_can_be_shared_after_its_call(write):
    write("ward/a.txt", "green tea")
    pq.write_table(concordance("ward", node="tea"), "r.parquet")
    assert column(result := pq.read_table("r.parquet"), "file") == [os.path.join("ward", "a.txt")]
    assert column(shareable(result), "file") == ["a.txt"]


def test_the_metadata_does_not_depend_on_the_machine(write):
    for number in range(4):
        write(f"c/{number}.txt", f"green tea number{number} is good\n" * 50)
    ways = [{"jobs": 1}, {"jobs": 3}, {"memory": "1K"}]
    first, *others = (collocations("c", by="file", **way).schema.metadata for way in ways)
    assert others == [first, first]
