"""Runs a spaCy pipeline on a batch of text. A worker process imports this and little else."""

import os
import re
import signal
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from assocmeasures.base.arrays import Ints
from assocmeasures.base.errors import AssocError, how_to_install
from assocmeasures.corpus.tagged.tokens import TOKEN
from assocmeasures.corpus.tagging.documents import Word, sentences_of
from assocmeasures.text.blocks import DOCUMENT, HEAD, SENTENCE
from assocmeasures.text.line_breaks import IGNORED, JOINED

if TYPE_CHECKING:
    from spacy.language import Language

ATTRIBUTES = ("word", "lemma", "upos", "pos", "deprel")
_TEXTS = (*ATTRIBUTES, "features")
_SCHEMA = pa.schema(
    {"kind": pa.int32(), "start": pa.int64(), "stop": pa.int64(), HEAD: pa.int32()}
    | dict.fromkeys(_TEXTS, pa.large_string())
)
_PASSAGE = re.compile(r"[^\n\0]*+[\n\0]|[^\n\0]++")
_RUN = re.compile(rf"[^\s\0\u200b\ufeff{IGNORED.decode()}]+")


@lru_cache(1)
def load(model: str) -> "Language":
    try:
        import spacy
    except ImportError:
        raise AssocError(f"--tagger needs spaCy: {how_to_install('language')}.") from None
    path = os.path.expanduser(model)
    if not os.path.exists(path) and not spacy.util.is_package(model):
        if not model.isidentifier():
            raise AssocError(f"There is no folder {model}: give --tagger that of a spaCy pipeline.")
        raise AssocError(
            f"The spaCy pipeline {model} is not installed: run python -m spacy download {model}. "
            "A pipeline has a name such as en_core_web_sm, and spacy.io/models lists them."
        )
    try:
        nlp = spacy.load(path, exclude=["ner"])  # Entities are not stored, and take much time.
    except Exception as error:  # Any package can be named, and may raise anything.
        raise AssocError(
            f"spaCy cannot load {model} ({' '.join(str(error).split()):.300}). "
            "Give --tagger the name or the folder of a pipeline, such as en_core_web_sm."
        ) from None
    if not any("token.is_sent_start" in nlp.get_pipe_meta(name).assigns for name in nlp.pipe_names):
        nlp.add_pipe("sentencizer")
    return nlp


def leave_interrupts_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _single_spaced(passage: re.Match[str]) -> tuple[str, list[int]]:
    """Further spaces would be tokens, and mislead the parser. With each character's place."""
    text, places = passage.string, list[int]()
    runs = []
    for run in _RUN.finditer(text, *passage.span()):
        runs.append(run[0].replace(JOINED.decode(), ""))
        places += (at for at in range(*run.span()) if text[at] != JOINED.decode())
        places.append(run.end())
    return " ".join(runs), places


def _token(word: Word, number: int, places: list[int]) -> dict[str, Any]:
    head = word.head - number if word.head else 0
    span = {"start": places[word.start], "stop": places[word.stop - 1] + 1}
    return word._asdict() | span | {"kind": TOKEN, HEAD: head}


def _mark(kind: int, place: int) -> dict[str, Any]:
    return {"kind": kind, "start": place, "stop": place}


def tag(model: str, counted: bytes) -> pa.Table:
    """A row for each token and mark, with its bytes. A line feed ends a passage, NUL a document."""
    text, rows = counted.decode(), list[dict[str, Any]]()
    passages = list(_PASSAGE.finditer(text))
    texts = list(map(_single_spaced, passages))
    docs = load(model).pipe(own for own, _ in texts)
    for passage, (own, places), doc in zip(passages, texts, docs, strict=True):
        if doc.text.rstrip() != own.rstrip():
            raise AssocError(
                f"The tokenizer of {model} changes the text that starts {own[:40]!r}. "
                "Tag the texts in Python, and give the documents to Corpus.from_spacy."
            )
        for count, sentence in enumerate(sentences_of(doc)):
            if count:
                rows.append(_mark(SENTENCE, rows[-1]["stop"]))
            rows += (_token(word, number, places) for number, word in enumerate(sentence, 1))
        end = passage[0][-1]
        place = passage.end() - 1 if end in "\n\0" else passage.end()
        rows.append(_mark(DOCUMENT if end == "\0" else SENTENCE, place))
    table = pa.Table.from_pylist(rows, _SCHEMA)
    offsets = pa.array(_character_starts(counted))
    for name in ("start", "stop"):
        table = table.set_column(_SCHEMA.names.index(name), name, offsets.take(table[name]))
    return table


def _character_starts(text: bytes) -> Ints:
    return np.flatnonzero(np.frombuffer(text + b" ", np.uint8) >> 6 != 0b10)
