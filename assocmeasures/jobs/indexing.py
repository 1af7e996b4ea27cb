"""Saves a corpus once, so that later questions need not read it again."""

import os
from pathlib import Path

from assocmeasures.base import messages, temporary
from assocmeasures.base.errors import UsageError
from assocmeasures.base.flags import flat_options
from assocmeasures.base.messages import aside, counted, listed, note
from assocmeasures.corpus.corpus import Corpus, CorpusLike, unpack
from assocmeasures.corpus.index.options import INDEXING, Indexing
from assocmeasures.corpus.options import Resources
from assocmeasures.corpus.tagging.tagger import Tagger
from assocmeasures.counting.budget import Budget
from assocmeasures.files.sources import PathLike
from assocmeasures.search.indexing.building import build
from assocmeasures.search.indexing.sources import Original
from assocmeasures.search.indexing.writer import check_place, whole_index
from assocmeasures.text.blocks import HEAD


def check_output(output: PathLike) -> Path:
    if not isinstance(output, str | os.PathLike):
        raise UsageError(f"output takes a path that ends in .assoc, not {output!r:.40}.")
    check_place(path := Path(os.path.expanduser(output)))
    return path


@flat_options
def index(corpus: CorpusLike, output: PathLike, *, indexing: Indexing = INDEXING) -> Corpus:
    """Save a `Corpus`, or the files that a path names, as the folder `output`, and open that.

    Its name ends in `.assoc`. Every function then takes it in the corpus's place.
    """
    path = check_output(output)
    budget = Budget.of(Resources(indexing.memory).bytes, indexing.jobs, indexing.temp_dir)
    with messages.new_call(), temporary.placed_in(indexing.temp_dir):
        contents = unpack(corpus)
        tagger = None if indexing.tagger is None else Tagger(indexing.tagger, contents)
        original = Original(contents, tagger)
        with whole_index(path) as writer:
            tokens = build(original, writer, budget)
        with aside():
            saved = Corpus(output)
        note(f"Read {original.reader.name}: {counted(tokens, 'token')} in {original.describe()}.")
        size = sum(file.stat().st_size for file in path.iterdir())
        note(f"Wrote {output}, {size / 1e6:,.1f} MB. Give it to any command in the corpus's place.")
        if len(names := [name for name in original.attributes if name != HEAD]) > 1:
            note(f"Its attributes: {listed(names)}.")
        columns = list(dict.fromkeys([*original.columns, "file"]))
        note(f"Its columns, for --where and --by: {listed(columns)}.")
    return saved
