"""The sentences of spaCy's documents, with what CoNLL-U says of each word."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from assocmeasures.base.errors import UsageError
from assocmeasures.corpus.plain.texts import encoded_text
from assocmeasures.files.sources import Source, spool

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token


class Word(NamedTuple):
    """The columns of CoNLL-U from FORM to DEPREL, and the word's characters in its document."""

    word: str
    lemma: str
    upos: str
    pos: str
    features: str
    head: int
    deprel: str
    start: int
    stop: int


def _value(text: str) -> str:
    return " ".join(text.split()) or "_"


def _head(token: "Token", numbers: dict[int, int]) -> int:
    """spaCy makes tokens of line breaks, and may hang words on them. CoNLL-U has no such token."""
    if token.head.i == token.i:
        return 0
    return next((numbers[above.i] for above in token.ancestors if above.i in numbers), 0)


def sentences_of(doc: "Doc") -> Iterator[list[Word]]:
    for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc[:]]:
        tokens = [token for token in sentence if token.text.strip()]
        numbers = {token.i: number for number, token in enumerate(tokens, 1)}
        words = []
        for token in tokens:
            tags = map(_value, (token.text, token.lemma_, token.pos_, token.tag_, str(token.morph)))
            word, lemma, upos, pos, features = tags
            dependency = _head(token, numbers), _value(token.dep_)
            span = token.idx, token.idx + len(token)
            words.append(Word(word, lemma, upos, pos, features, *dependency, *span))
        if words:
            yield words


def _conllu_lines(doc: "Doc") -> Iterator[str]:
    yield "# newdoc\n"
    text = doc.text
    for sentence in sentences_of(doc):
        for number, word in enumerate(sentence, 1):
            misc = "SpaceAfter=No" if text[word.stop : word.stop + 1].strip() else "_"
            yield "\t".join(map(str, (number, *word[:-2], "_", misc))) + "\n"
        yield "\n"


def as_conllu(docs: Iterable["Doc"]) -> Source:
    """A temporary file, so that a generator of documents is read only once."""
    if hasattr(docs, "has_annotation"):  # One document would yield its tokens.
        docs = [docs]  # type: ignore[list-item]
    with spool("the documents") as (source, file):
        for number, doc in enumerate(docs if isinstance(docs, Iterable) else [docs], 1):
            if not hasattr(doc, "has_annotation"):
                raise UsageError(
                    f"from_spacy takes spaCy's Doc objects, and item {number} is {doc!r:.40}. "
                    "Give it nlp.pipe(texts), or give strings to Corpus.from_texts."
                )
            file.write(encoded_text("".join(_conllu_lines(doc)), f"document {number}"))
    return source
