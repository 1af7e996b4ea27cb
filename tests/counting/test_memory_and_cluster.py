"""A memory cap or a cluster changes no byte of a result, and leaves nothing behind."""

import io
import os
import random
import signal
import socket
import ssl
import subprocess
import sys
import time
from functools import partial

import distributed
import numpy as np
import psutil
import pyarrow as pa
import pytest

import plain
from assoc_bias import bias
from assoc_collocations import collocations
from assoc_keywords import keywords
from assocmeasures import AssocError, Corpus, frequencies
from assocmeasures.counting import Counts, cluster, merge, spill
from assocmeasures.counting.budget import Budget
from assocmeasures.tables.results.writers import WRITERS
from assocmeasures.text import blocks

WORDS = ["she", "he", "the", "of", *(f"w{i}" for i in range(60))]
GROUPS = {"a": "she,w2", "b": "he", "vocab_min_freq": 3}
JOBS = {
    "pairs": partial(collocations, min_freq=1),
    "top": partial(collocations, top=7, side="both", significance=True, stopwords="the,of"),
    "holm": partial(collocations, top=9, significance=True, correction="holm", min_freq=2),
    "max_q": partial(collocations, max_q=0.05, measure="lrc,llr", min_freq=1),
    "window": partial(collocations, window=3, min_freq=9),
    "lopsided": partial(collocations, left=1, right=2, top=30, fixedness=True),
    "node": partial(collocations, node="she,w1*", window=2, min_freq=2),
    "corpus marginals": partial(collocations, marginals="corpus", min_marginal=20),
    "ngram": partial(collocations, ngram=3, min_freq=2),
    "pattern": partial(collocations, pattern='"the|of" []', min_freq=2),
    "keywords": lambda corpus, **more: keywords(corpus, "two.txt", **more),
    "documents": lambda corpus, **more: keywords(corpus, in_blocks("two.txt"), **more),
    "key phrases": lambda corpus, **more: keywords(corpus, in_blocks("two.txt"), ngram=2, **more),
    "bias": partial(bias, **GROUPS, sensitivity=True),
    "phrases": partial(bias, **GROUPS, c="the of,w1*,absent"),
    "frequencies": frequencies,
    "top runs": partial(frequencies, ngram=2, top=9, stopwords="the,of", dispersion=True),
    "tied runs": partial(frequencies, ngram=3, top=150),
    "common runs": partial(frequencies, ngram=2, min_freq=3, min_docs=3, top=30),
}


def in_blocks(name):
    return Corpus(name, documents="block")


def text(seed):
    rng, weights = random.Random(seed), [1 / rank for rank in range(3, len(WORDS) + 3)]
    lines = (" ".join(rng.choices(WORDS, weights, k=rng.randint(1, 12))) for _ in range(300))
    ends = rng.choices(["\n", " kith kin\n", "\n\n"], [6, 1, 2], k=300)
    return "".join(line + end for line, end in zip(lines, ends, strict=True))


@pytest.fixture(autouse=True)
def corpora(write, monkeypatch, tmp_path):
    write("one.txt", text(1)), write("two.txt", text(2))
    (tmp_path / "spill").mkdir()
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 500)
    monkeypatch.setattr(cluster, "SHARD_BYTES", 3000)


def saved(result):
    assert len(result) > 0
    WRITERS["parquet"](result, file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("job", JOBS)
def test_a_cap_changes_nothing(job, monkeypatch):
    expected = saved(JOBS[job](in_blocks("one.txt")))
    files, write = [], spill.SpillFile.write
    monkeypatch.setattr(merge, "PARTITION_ROWS", 300)
    monkeypatch.setattr(
        spill.SpillFile, "write", lambda *given: files.extend(os.listdir("spill")) or write(*given)
    )
    result = JOBS[job](in_blocks("one.txt"), memory="4K", temp_dir="spill")
    assert saved(result) == expected
    # Sums for each word stay in memory with the vocabulary.
    assert files or job in ("frequencies", "documents", "bias", "phrases")
    assert not os.listdir("spill")


@pytest.mark.parametrize("correction", ["bh", "holm", "bonferroni"])
def test_the_top_of_partitions_is_the_top_of_all_pairs(correction, monkeypatch):
    options = {"min_freq": 1, "significance": True, "correction": correction}
    whole = collocations("one.txt", **options).to_pylist()
    significant = [row for row in whole if row["q"] <= 0.9]
    monkeypatch.setattr(merge, "PARTITION_ROWS", 50)
    assert collocations("one.txt", top=40, **options).to_pylist() == whole[:40]
    assert collocations("one.txt", max_q=0.9, **options).to_pylist() == significant != []


def test_a_full_disk_is_named_and_left_clean(shell, write):
    write("out.tsv", "precious")
    command = "assoc collocations one.txt --window 5 --memory 4K --temp-dir spill -o out.tsv"
    assert "make room on that disk" in shell(f"ulimit -f 2; {command}", status=1).stderr
    assert shell("cat out.tsv; ls -A spill").stdout == "precious"


def test_ctrl_c_removes_the_spill_file(write):
    write("long.txt", text(1) * 20)
    command = "collocations long.txt --window 9 --memory 4K --temp-dir spill --jobs 2"
    with subprocess.Popen(
        [sys.executable, "-m", "assocmeasures", *command.split()],
        env=os.environ | {"ASSOC_COMPILE": "0"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not os.listdir("spill") and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert not os.listdir("spill")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"memory": "lots"}, "such as 500M"),
        ({"memory": "4096"}, "such as 500M"),
        ({"temp_dir": "absent"}, "no folder absent"),
        ({"client": "tcp://127.0.0.1:1"}, "Give an address to cluster"),
        ({"cluster": "local", "aligned": "two.txt"}, "--aligned cannot run on a cluster"),
    ],
)
def test_wrong_resources(options, message):
    with pytest.raises(AssocError, match=message):
        collocations("one.txt", **options)


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    budget = cluster.Budget(1 << 30, 2, tmp_path_factory.mktemp("dask"))
    with cluster.connected("local", budget) as client:
        yield client


def test_every_kind_of_corpus_on_a_cluster(client, write, shell):
    shell("gzip -k two.txt")
    rows = [f"{i % 2},{line}" for i, line in enumerate(text(1).split("\n")) if line]
    table = Corpus(write("t.csv", "\n".join(["side,text", *rows])), text_column="text")
    tagged = Corpus(plain.ROOT / "docs/examples/ferry.conllu")
    for corpus, options in [
        (Corpus(["one.txt", "two.txt.gz"]), {}),
        (Corpus.from_texts([text(1), text(2)]), {}),
        (Corpus.from_tokens(line.split() for line in text(1).splitlines()), {}),
        (Corpus("one.txt", tokenizer=lambda chunk: [chunk[:2], chunk[2:]]), {}),
        (table, {"by": "side"}),
        (tagged, {"relation": "all"}),
        (tagged, {"pattern": '[upos="ADJ"] [upos="NOUN"]'}),
    ]:
        expected = collocations(corpus, min_freq=1, **options)
        found = collocations(corpus, min_freq=1, client=client, **options)
        assert found.equals(expected, check_metadata=True)


def test_a_workers_error_is_the_local_one(client, write):
    write("late.txt", text(1).encode() * 10 + b"caf\xe9\n")
    with pytest.raises(AssocError) as local:
        frequencies("late.txt")
    with pytest.raises(AssocError) as remote:
        frequencies("late.txt", client=client)
    assert str(remote.value) == str(local.value)


def test_the_local_cluster_listens_on_loopback_alone(client):
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    listening = [c for p in processes for c in p.net_connections() if c.status == "LISTEN"]
    assert {connection.laddr.ip for connection in listening} == {"127.0.0.1"}
    assert not client.cluster.scheduler.http_application.applications


def test_the_local_cluster_admits_only_its_own_certificate(client):
    assert client.security.require_encryption
    workers = client.scheduler_info()["workers"]
    assert all(a.startswith("tls://") for a in [client.scheduler.address, *workers])
    listening = client.security.get_listen_args("worker")["ssl_context"]
    assert listening.verify_mode == ssl.CERT_REQUIRED
    stranger = distributed.Security.temporary()
    with pytest.raises(OSError, match=r"(?i)certificate|TLS"):
        distributed.Client(
            client.scheduler.address, security=stranger, timeout=1, set_as_default=False
        )


FATAL = """
import os
from assocmeasures import Tokenizer, hookimpl

def fatal(chunk):
    if chunk == "last" and not os.path.exists({flag!r}):
        open({flag!r}, "w").close()
        os.kill(os.getpid(), 9)
    return [chunk]

@hookimpl
def assoc_tokenizers():
    return [Tokenizer("fatal", fatal)]
"""


def test_a_worker_that_is_killed_mid_run_loses_no_count(write, shell, tmp_path):
    write("p.py", FATAL.format(flag=str(flag := tmp_path / "killed")))
    write("three.txt", text(3) + "last\n")
    job = "assoc bias *.txt -a she -b he --documents block --plugin p.py --tokenizer fatal"
    remote = shell(f"{job} --cluster local --jobs 2 --temp-dir spill")
    assert flag.exists()
    local = shell(job)
    assert (remote.stdout, remote.stderr) == (local.stdout, local.stderr)
    assert "ci_low" in local.stdout
    assert not os.listdir("spill")


def test_an_unreachable_scheduler(monkeypatch):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as unheeded:
        unheeded.bind(("127.0.0.1", 0))
        with pytest.raises(AssocError, match="No Dask scheduler answers at"):
            frequencies("one.txt", cluster=f"tcp://127.0.0.1:{unheeded.getsockname()[1]}")


def test_sums_for_each_word_meet_listed_ones():
    def words(text):
        return pa.array(text.split(), pa.large_string())

    each = Counts.of_each_word(words("a b"), np.array([1, 2]))
    listed = Counts(words("c b"), (np.array([1, 0, 1], np.int32),), (np.array([10, 20, 30]),))
    whole = merge.merged([each, listed], Budget.of(None, 1, None)).whole()
    found = zip(whole.vocabulary.take(whole.keys[0]).to_pylist(), whole.f.tolist(), strict=True)
    assert sorted(found) == [("a", 1), ("b", 42), ("c", 20)]
