"""Lists the words of a corpus by frequency."""

import pyarrow as pa

from assocmeasures.base.arrays import to_numpy
from assocmeasures.base.messages import counted, note
from assocmeasures.corpus.corpus import CorpusLike
from assocmeasures.corpus.options import RESOURCES, Resources
from assocmeasures.counting.open_corpus import OpenCorpus
from assocmeasures.engine.engine import Engine
from assocmeasures.engine.options import Scoring, Words
from assocmeasures.engine.rows import Rows
from assocmeasures.jobs.options import LISTING, Listing
from assocmeasures.tables.results.record import job_function, stamped


@job_function
def frequencies(
    corpus: CorpusLike,
    *,
    stopwords: Words | None = None,
    listing: Listing = LISTING,
    resources: Resources = RESOURCES,
    client: object = None,
) -> pa.Table:
    """The words of a `Corpus` or a path, commonest first: `word f per_million`."""
    with OpenCorpus.using(
        corpus, resources, jobs=listing.jobs, client=client, stopwords=stopwords
    ) as opened:
        counts = opened.scan().count()
    words, [f] = counts.vocabulary, counts.by_id()
    opened.check_stop_list(words)
    note(f"{counted(len(words), 'distinct word')}.")
    rows = Rows(
        pa.table({"word": words}),
        ["word"],
        f,
        lambda i: (f[i], 0, 0, 0),
        stopped=opened.stop_list.holds(words),
    )
    engine = Engine(Scoring("frequency", **vars(listing)))
    result = engine.run([rows], summarise=False).rename_columns(["word", "f"])
    result = result.append_column("per_million", [to_numpy(result["f"]) * 1e6 / counts.corpus_size])
    settings = {name: engine.settings[name] for name in ("min_freq", "top", "rows_before_top")}
    return stamped(result, "frequencies", corpus=opened.settings(), **settings)
