"""`train-vectors`, against gensim used directly."""

import os
import random
import signal
import sys
import threading
from collections import Counter
from contextlib import contextmanager
from itertools import repeat

import numpy as np
import pytest
from gensim.models import KeyedVectors, Word2Vec

from assoc_embeddings import embedding_bias, train_vectors, training
from assocmeasures import AssocError, Corpus, InputError, UsageError
from assocmeasures.base import messages
from assocmeasures.text import blocks
from plain import ROOT, column

HARBOUR = ROOT / "docs/examples/harbour.txt"
SMALL = {"dimensions": 8, "epochs": 2, "jobs": 1}


def by_gensim(sentences, least):
    counts = Counter(word for sentence in sentences for word in sentence)
    counts = {w: counts[w] for w in sorted(counts, key=lambda w: (-counts[w], w))}
    model = Word2Vec(sg=1, vector_size=8, window=10, min_count=least, workers=1, sorted_vocab=0)
    model.build_vocab_from_freq(counts)
    model.train(sentences, total_words=sum(f for f in counts.values() if f >= least), epochs=2)
    return model.wv


def assert_same(result, vectors):
    assert column(result, "word") == vectors.index_to_key
    assert np.array_equal(column(result, "vector"), vectors.vectors)


def test_gensim_gets_our_sentences_across_blocks(monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 64)
    rng = random.Random(0)
    sentences = [rng.choices(["tea", "salt", "boat", "tide"], k=9) for _ in range(60)]
    sentences[3].insert(2, "rare")
    text = " ".join(", ".join(sentence).capitalize() + "." for sentence in sentences)
    result = train_vectors(Corpus.from_texts([text]), vocab_min_freq=2, **SMALL)
    assert_same(result, by_gensim(sentences, 2))
    assert sum(column(result, "f")) == 540
    other = train_vectors(Corpus.from_texts([text]), vocab_min_freq=2, seed=2, **SMALL)
    assert column(other, "vector") != column(result, "vector")


def test_a_long_sentence_is_trained_to_its_end():
    words = [f"w{i % 3000}" for i in range(12_000)]
    result = train_vectors(Corpus.from_tokens([words]), **SMALL)
    assert_same(result, by_gensim([words[:10_000], words[10_000:]], 1))


@pytest.mark.parametrize("name", ["v.txt", "v.bin"])
def test_gensim_loads_the_file_and_we_do(name, write):
    corpus = Corpus.from_tokens([["New York", "é", "a\nb", "New_York", ""]] * 50)
    result = train_vectors(corpus, output=write(name, "1 1\nold 1\n"), **SMALL)
    assert column(result, "word") == ["New_York", "a_b", "é"]
    assert_same(result, loaded := KeyedVectors.load_word2vec_format(name, binary=name == "v.bin"))
    nearer = loaded.similarity("New_York", "é") - loaded.similarity("New_York", "a_b")
    scores = column(embedding_bias(name, a="é", b="a_b", c="New York"), "bias_we")
    assert scores == pytest.approx([2 * np.sign(nearer)])


def test_one_bar_covers_all_epochs():
    done = {}

    class Bars(messages.Listener):
        @contextmanager
        def progress(self, task, total):
            yield done.setdefault((task.split()[0], total), []).append

    with messages.listening(Bars()):
        train_vectors(Corpus.from_tokens([["a", "b", "c"]] * 10), **SMALL)
    assert sum(done["Training", 60]) == 60


def test_an_error_during_training_is_raised_and_leaves_no_file(write):
    class Remover(messages.Listener):
        def progress(self, task, total):
            if task.startswith("Training"):
                os.remove("t.txt")
            return super().progress(task, total)

    with messages.listening(Remover()), pytest.raises(InputError, match=r"no file t\.txt"):
        train_vectors(write("t.txt", "a b c\n" * 200), output="v.txt", **SMALL)
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("text", "options", "error", "message"),
    [
        ("a a a b b", {"vocab_min_freq": 3}, InputError, "lower --vocab-min-freq to 2"),
        ("a a a", {}, InputError, "more text"),
        ("a\nb\n", {}, InputError, "No sentence"),
        ("", {"output": "nowhere/v.txt"}, AssocError, "Cannot write"),
        ("a b", {"output": "t.txt"}, UsageError, "may be an input"),
    ],
)
def test_what_is_refused(text, options, error, message, write):
    with pytest.raises(error, match=message):
        train_vectors(Corpus(write("t.txt", text)), **SMALL, **options)
    assert os.listdir() == ["t.txt"]


def test_without_gensim(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim.models", None)
    with pytest.raises(AssocError, match=r'pip install "\.\[embeddings\]"'):
        train_vectors(HARBOUR)


def test_the_command_repeats_what_python_gave(shell, write, tmp_path):
    done = shell(f"assoc train-vectors {HARBOUR} -o {write('v.bin', 'old')} --jobs 1")
    assert "--dimensions 300, --window 10, --vocab-min-freq 1, --epochs 5" in done.stderr
    assert done.stderr.count("Read ") == 1
    train_vectors(HARBOUR, output="again.bin", jobs=1)
    assert (tmp_path / "v.bin").read_bytes() == (tmp_path / "again.bin").read_bytes()


def test_the_command_needs_a_place_that_is_no_input(shell, write):
    assert "-o" in shell(f"assoc train-vectors {write('t.txt', 'a b')}", 2).stderr
    assert "both an input and the output" in shell("assoc train-vectors t.txt -o t.txt", 2).stderr


def test_ctrl_c_leaves_no_thread_training(write, monkeypatch):
    """Python crashes if it exits while one is."""
    before = set(threading.enumerate())

    def interrupting(job, vocabulary):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)
        return repeat(["green", "tea"])

    monkeypatch.setattr(training, "sentences", interrupting)
    usual = signal.signal(signal.SIGUSR1, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        train_vectors(write("t.txt", "green tea is hot\n" * 50))
    signal.signal(signal.SIGUSR1, usual)
    for thread in set(threading.enumerate()) - before:
        thread.join(60)
        assert not thread.is_alive()
