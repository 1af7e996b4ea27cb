# `python tests/generated.py` writes this file. A new name goes into __init__.py.
# ruff: noqa
# fmt: off
"""Do two things occur together more often than chance predicts? One engine for 2x2 tables."""

from assocmeasures.base.arrays import Floats as Floats
from assocmeasures.base.errors import AssocError as AssocError
from assocmeasures.base.errors import AssocWarning as AssocWarning
from assocmeasures.base.errors import InputError as InputError
from assocmeasures.base.errors import UsageError as UsageError
from assocmeasures.base.version import __version__ as __version__
from assocmeasures.corpus.corpus import Corpus as _Corpus
from assocmeasures.jobs.matrices import to_sparse as to_sparse
from assocmeasures.jobs.scoring import score as score
from assocmeasures.measures.measure import Measure as Measure
from assocmeasures.measures.two_by_two import Tables as Tables
from assocmeasures.registry.hookspecs import Description as Description
from assocmeasures.registry.hookspecs import Tokenizer as Tokenizer
from assocmeasures.registry.hookspecs import hookimpl as hookimpl
from assocmeasures.report.saving import plot as plot
from assocmeasures.report.saving import save as save
from assocmeasures.report.showing import show as show
from collections.abc import Callable
from collections.abc import Iterable
from collections.abc import Sequence
from os import PathLike
from typing import Literal
from typing import Self
import pyarrow as pa

class Corpus(_Corpus):
    """Text, and how to read it. It can be asked many questions.

    `Corpus("speeches/")` takes files, folders and globs, or `-` for standard input.
    The options are named as the flags of the command line.
    """

    def __init__(
        self,
        *paths: str | PathLike[str] | Iterable[str | PathLike[str]],
        tokenizer: str | Tokenizer | Callable[[str], Iterable[str]] = 'words',
        language: str | None = None,
        keep_case: bool = False,
        line_breaks: Literal['auto', 'boundary', 'space'] = 'auto',
        ignore: str | Sequence[str] | None = None,
        encoding: str = 'utf-8',
        stopwords: str | PathLike[str] | Iterable[str] | None = None,
        input_format: Literal['auto', 'text', 'conllu', 'vertical', 'html', 'xml', 'subtitles'] = 'auto',
        columns: str | Iterable[str] = 'word,pos,lemma',
        tagged: str | None = None,
        attribute: str = 'word',
        split_clitics: bool = False,
        split_hyphens: bool = False,
        keep_elisions: bool = False,
        lemmas: str | PathLike[str] | None = None,
        skip_invalid: bool = False,
        documents: Literal['auto', 'file', 'block', 'line', 'stretch', 'none'] = 'auto',
        text_column: str | None = None,
        token_column: str | None = None,
        document_column: str | None = None,
        metadata: object = None,
        where: str | Sequence[str] | None = None,
    ) -> None:
        """

        Args:
            tokenizer: How to split text into words: words, apostrophes (also splits didn't),
                whitespace (for ready-made tokens, a sentence a line), or a plugin's tokenizer.
            language: Follow this language's rules, such as de, tr, zh, ja or th.
            keep_case: Keep capitals, so that The and the are two words.
            line_breaks: Whether a line break ends a sentence; auto decides for each file.
            ignore: Leave out the text that this regular expression matches. Repeatable.
            encoding: The encoding of the input files. It is never guessed.
            stopwords: Leave out the rows with these words. Give a comma list, a file, or a
                language such as english.
            input_format: text, html, xml, subtitles, conllu or vertical. By default, a file's
                ending tells it.
            columns: The names of a vertical file's columns, in their order.
            tagged: Read tagged words such as cat/NN, with this sign between word and tag.
            attribute: What is counted in a tagged corpus, such as lemma.
            split_clitics: Split words as the BNC does: is n't, she 's.
            split_hyphens: Split words at hyphens: well known.
            keep_elisions: Count l'eau as one word, not as l' and eau.
            lemmas: Count each word as its lemma, by this list of lemmas and their forms.
            skip_invalid: Leave out invalid rows and unreadable files, and say how many and
                which.
            documents: What counts as one text. With auto, it is a table's row or a text marked
                in a tagged corpus, and otherwise a file. With block, it ends at a blank line.
                With stretch, the tests compare equal parts of the corpus instead.
            text_column: Read the corpus as a table, with a text in each row of this column. For
                nested JSON, write a path such as post.text.
            token_column: Read the corpus as a table of ready-made tokens. Each cell of this
                column holds a list of tokens, or one token.
            document_column: All texts with one value in this column are one document.
            metadata: A table with a row for each file, and columns such as author or year for
                --where and --by.
            where: Keep only the texts that meet this, such as gender=F or 'year>=1880'.
                Repeatable.
        """

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str],
        *,
        tokenizer: str | Tokenizer | Callable[[str], Iterable[str]] = 'words',
        language: str | None = None,
        keep_case: bool = False,
        line_breaks: Literal['auto', 'boundary', 'space'] = 'auto',
        ignore: str | Sequence[str] | None = None,
        encoding: str = 'utf-8',
        stopwords: str | PathLike[str] | Iterable[str] | None = None,
        input_format: Literal['auto', 'text', 'conllu', 'vertical', 'html', 'xml', 'subtitles'] = 'auto',
        columns: str | Iterable[str] = 'word,pos,lemma',
        tagged: str | None = None,
        attribute: str = 'word',
        split_clitics: bool = False,
        split_hyphens: bool = False,
        keep_elisions: bool = False,
        lemmas: str | PathLike[str] | None = None,
        skip_invalid: bool = False,
        documents: Literal['auto', 'file', 'block', 'line', 'stretch', 'none'] = 'auto',
        text_column: str | None = None,
        token_column: str | None = None,
        document_column: str | None = None,
        metadata: object = None,
        where: str | Sequence[str] | None = None,
    ) -> Self:
        """A corpus of strings, each a document. A generator is read once, and kept on disk.

        Args:
            tokenizer: How to split text into words: words, apostrophes (also splits didn't),
                whitespace (for ready-made tokens, a sentence a line), or a plugin's tokenizer.
            language: Follow this language's rules, such as de, tr, zh, ja or th.
            keep_case: Keep capitals, so that The and the are two words.
            line_breaks: Whether a line break ends a sentence; auto decides for each file.
            ignore: Leave out the text that this regular expression matches. Repeatable.
            encoding: The encoding of the input files. It is never guessed.
            stopwords: Leave out the rows with these words. Give a comma list, a file, or a
                language such as english.
            input_format: text, html, xml, subtitles, conllu or vertical. By default, a file's
                ending tells it.
            columns: The names of a vertical file's columns, in their order.
            tagged: Read tagged words such as cat/NN, with this sign between word and tag.
            attribute: What is counted in a tagged corpus, such as lemma.
            split_clitics: Split words as the BNC does: is n't, she 's.
            split_hyphens: Split words at hyphens: well known.
            keep_elisions: Count l'eau as one word, not as l' and eau.
            lemmas: Count each word as its lemma, by this list of lemmas and their forms.
            skip_invalid: Leave out invalid rows and unreadable files, and say how many and
                which.
            documents: What counts as one text. With auto, it is a table's row or a text marked
                in a tagged corpus, and otherwise a file. With block, it ends at a blank line.
                With stretch, the tests compare equal parts of the corpus instead.
            text_column: Read the corpus as a table, with a text in each row of this column. For
                nested JSON, write a path such as post.text.
            token_column: Read the corpus as a table of ready-made tokens. Each cell of this
                column holds a list of tokens, or one token.
            document_column: All texts with one value in this column are one document.
            metadata: A table with a row for each file, and columns such as author or year for
                --where and --by.
            where: Keep only the texts that meet this, such as gender=F or 'year>=1880'.
                Repeatable.
        """

    @classmethod
    def from_table(
        cls,
        table: object,
        *,
        tokenizer: str | Tokenizer | Callable[[str], Iterable[str]] = 'words',
        language: str | None = None,
        keep_case: bool = False,
        line_breaks: Literal['auto', 'boundary', 'space'] = 'auto',
        ignore: str | Sequence[str] | None = None,
        encoding: str = 'utf-8',
        stopwords: str | PathLike[str] | Iterable[str] | None = None,
        input_format: Literal['auto', 'text', 'conllu', 'vertical', 'html', 'xml', 'subtitles'] = 'auto',
        columns: str | Iterable[str] = 'word,pos,lemma',
        tagged: str | None = None,
        attribute: str = 'word',
        split_clitics: bool = False,
        split_hyphens: bool = False,
        keep_elisions: bool = False,
        lemmas: str | PathLike[str] | None = None,
        skip_invalid: bool = False,
        documents: Literal['auto', 'file', 'block', 'line', 'stretch', 'none'] = 'auto',
        text_column: str | None = 'text',
        token_column: str | None = None,
        document_column: str | None = None,
        metadata: object = None,
        where: str | Sequence[str] | None = None,
    ) -> Self:
        """A corpus of the column `text_column` or `token_column` of a table.

        The table is a path, a pandas or Polars frame, a Hugging Face Dataset, or anything that
        offers Arrow's stream interface. A stream is read once, and kept on disk.
        Each row is a document, and the other columns serve `by` and `document_column`.

        Args:
            tokenizer: How to split text into words: words, apostrophes (also splits didn't),
                whitespace (for ready-made tokens, a sentence a line), or a plugin's tokenizer.
            language: Follow this language's rules, such as de, tr, zh, ja or th.
            keep_case: Keep capitals, so that The and the are two words.
            line_breaks: Whether a line break ends a sentence; auto decides for each file.
            ignore: Leave out the text that this regular expression matches. Repeatable.
            encoding: The encoding of the input files. It is never guessed.
            stopwords: Leave out the rows with these words. Give a comma list, a file, or a
                language such as english.
            input_format: text, html, xml, subtitles, conllu or vertical. By default, a file's
                ending tells it.
            columns: The names of a vertical file's columns, in their order.
            tagged: Read tagged words such as cat/NN, with this sign between word and tag.
            attribute: What is counted in a tagged corpus, such as lemma.
            split_clitics: Split words as the BNC does: is n't, she 's.
            split_hyphens: Split words at hyphens: well known.
            keep_elisions: Count l'eau as one word, not as l' and eau.
            lemmas: Count each word as its lemma, by this list of lemmas and their forms.
            skip_invalid: Leave out invalid rows and unreadable files, and say how many and
                which.
            documents: What counts as one text. With auto, it is a table's row or a text marked
                in a tagged corpus, and otherwise a file. With block, it ends at a blank line.
                With stretch, the tests compare equal parts of the corpus instead.
            text_column: Read the corpus as a table, with a text in each row of this column. For
                nested JSON, write a path such as post.text.
            token_column: Read the corpus as a table of ready-made tokens. Each cell of this
                column holds a list of tokens, or one token.
            document_column: All texts with one value in this column are one document.
            metadata: A table with a row for each file, and columns such as author or year for
                --where and --by.
            where: Keep only the texts that meet this, such as gender=F or 'year>=1880'.
                Repeatable.
        """

def concordance(
    corpus: _Corpus | str | PathLike[str] | Iterable[str | PathLike[str]],
    *,
    window: int | None = None,
    left: int | None = None,
    right: int | None = None,
    node: str | PathLike[str] | Iterable[str] | None = None,
    pattern: str | None = None,
    match: Literal['shortest', 'longest'] | None = None,
    nested: Literal['drop', 'keep'] | None = None,
    near: str | PathLike[str] | Iterable[str] | None = None,
    vocab_min_freq: int = 0,
    width: int = 60,
    context: Literal['width', 'sentence'] = 'width',
    sort: str | Iterable[str] | None = None,
    sample: int | None = None,
    seed: int = 1,
    show: str | Iterable[str] | None = None,
    top: int | None = None,
    jobs: int | None = None,
) -> pa.Table:
    """Each hit of `node` or `pattern` in a `Corpus` or a path, as it is spelt.

    The options are those of `assoc concordance`. The result has `file line left node right`,
    and then the columns of `show`.

    Args:
        window: Look N words to the left and to the right.
        left: Look N words to the left.
        right: Look N words to the right.
        node: The words or phrases to show; * is any letters, ? is one.
        pattern: Show the matches of a CQL pattern, or of a named one such as adj-noun.
        match: Which match of --pattern to take where several start at one word; by default
            the shortest.
        nested: Whether to count a match that lies within another. By default it counts only
            where matches are made into pairs.
        near: A line for each of these in the window, by default 5.
        vocab_min_freq: Skip words that occur fewer than N times when measuring the window,
            as bias does.
        width: Characters of context on each side.
        context: Show --width characters, or the whole sentence.
        sort: Sort by the node, by a column, or by a position: L1 is the first word to the
            left, and R1 to the right.
        sample: Draw N lines at random.
        seed: The seed of --sample.
        show: Add these columns of each text.
        top: Keep N rows. Without it, a terminal shows 20.
        jobs: Threads to use; by default, one a core.
    """

def evaluate(
    table: object,
    *,
    measure: str | Measure | Callable[..., Floats] | Iterable[str | Measure | Callable[..., Floats]] = (),
    score: str | Iterable[str] | None = None,
    gold: object = None,
    gold_column: str | None = None,
    se: str | Iterable[str] | None = None,
    min_freq: int | None = 0,
    smoothing: float = 0.0,
    jobs: int | None = None,
    x: str | None = None,
    y: str | None = None,
    count: str | None = None,
    total: int | None = None,
    frequencies: object = None,
    encoding: str = 'utf-8',
    skip_invalid: bool = False,
) -> pa.Table:
    """Compare measures, or columns of scores, with a gold standard.

    `table` and `gold` are paths, or Arrow, pandas or Polars tables. The options are those of
    `assoc evaluate`. The result has a row for each measure or column, best first.

    Args:
        measure: Measures, as llr,pmi or simple_maths:k=100; the first sorts. See `assoc
            measures`.
        score: Columns that already hold scores.
        gold: A table of labels and values, or a list of the true items.
        gold_column: The column of gold values: in --gold if given, else in TABLE.
        se: Columns of standard errors, by which weighted_r weights the rows: one for all
            scores, or one for each.
        min_freq: Keep rows that were counted at least N times.
        smoothing: Add X to each count of the 2x2 table, so that none is zero.
        jobs: Threads to use; by default, one a core.
        x: The column of the first item.
        y: The column of the second item.
        count: The column of the joint count.
        total: The sample size, N.
        frequencies: Take f1, f2 and N from this frequency list.
        encoding: The encoding of the input files. It is never guessed.
        skip_invalid: Leave out invalid rows and unreadable files, and say how many and
            which.
    """

def explain(
    *cells: float,
    f: int | None = None,
    f1: int | None = None,
    f2: int | None = None,
    total: int | None = None,
    find: str | float | None = None,
) -> pa.Table:
    """Score one table, given as O11, O12, O21, O22 or by `f`, `f1`, `f2` and `total`.

    The result has `measure score definition`, a row for each measure. With `find`, it has only
    the candidates for that number, simplest first, and their `convention`. Give `find` as a
    string, so that its last zeros count as digits.

    Args:
        f: The joint count.
        f1: The first item's count.
        f2: The second item's count.
        total: The sample size.
        find: List the measures and conventions that give the score X, at the digits that
            you type.
    """

def frequencies(
    corpus: _Corpus | str | PathLike[str] | Iterable[str | PathLike[str]],
    *,
    stopwords: str | PathLike[str] | Iterable[str] | None = None,
    ngram: int = 1,
    pattern: str | None = None,
    match: Literal['shortest', 'longest'] | None = None,
    nested: Literal['drop', 'keep'] | None = None,
    node: str | PathLike[str] | Iterable[str] | None = None,
    by: str | None = None,
    min_freq: int | None = 0,
    min_docs: int = 0,
    dispersion: bool = False,
    top: int | None = None,
    jobs: int | None = None,
    memory: str | int | None = None,
    temp_dir: str | PathLike[str] | None = None,
    cluster: str | None = None,
    client: object = None,
) -> pa.Table:
    """The words or phrases of a `Corpus` or a path, commonest first: `word f per_million`.

    The options are those of `assoc frequencies`.

    Args:
        ngram: Count phrases of N words.
        pattern: Count the matches of a CQL pattern, or of a named one such as adj-noun.
        match: Which match of --pattern to take where several start at one word; by default
            the shortest.
        nested: Whether to count a match that lies within another. By default it counts only
            where matches are made into pairs.
        node: Count only these words, pools or phrases.
        by: Give a result for each group of texts, such as each author, or author,genre. Add
            :year, :decade or :month to a column of dates.
        min_freq: Keep rows that were counted at least N times.
        min_docs: Keep rows that are in at least N documents, and show in how many.
        dispersion: Add docs, and dp: how unevenly a row is spread over the documents.
        top: Keep N rows. Without it, a terminal shows 20.
        jobs: Threads to use; by default, one a core.
        memory: How much memory to use, such as 2G; by default half the machine's. Counts
            that do not fit go to disk.
        temp_dir: The folder for temporary files.
        cluster: Count on the Dask cluster at this address; local starts one here.
    """

def index(
    corpus: _Corpus | str | PathLike[str] | Iterable[str | PathLike[str]],
    output: str | PathLike[str],
    *,
    tagger: str | PathLike[str] | None = None,
    jobs: int | None = None,
    memory: str | int | None = None,
    temp_dir: str | PathLike[str] | None = None,
) -> _Corpus:
    """Save a `Corpus`, or the files that a path names, as the folder `output`, and open that.

    Its name ends in `.assoc`. Every function then takes it in the corpus's place.

    Args:
        tagger: Add lemmas, tags and dependencies with this spaCy pipeline, by its name or
            folder.
        jobs: Threads to use; by default, one a core.
        memory: Stay within this, such as 2G; by default half the machine's.
        temp_dir: The folder for temporary files.
    """

def rank(
    table: object,
    *,
    x: str | None = None,
    y: str | None = None,
    count: str | None = None,
    total: int | None = None,
    frequencies: object = None,
    encoding: str = 'utf-8',
    skip_invalid: bool = False,
    measure: str | Measure | Callable[..., Floats] | Iterable[str | Measure | Callable[..., Floats]] = ('llr',),
    min_freq: int | None = 0,
    top: int | None = None,
    side: Literal['high', 'low', 'both'] = 'high',
    sort: Literal['score', 'interval'] | None = 'score',
    log_base: Literal[2, 'e', 10] | None = None,
    smoothing: float = 0.0,
    significance: bool = False,
    confidence: float = 0.95,
    correction: Literal['bh', 'holm', 'bonferroni', 'none'] = 'bh',
    max_q: float | None = None,
    jobs: int | None = None,
    min_marginal: int = 0,
) -> pa.Table:
    """Score a table of counts: a path, or an Arrow, pandas or Polars table.

    The options are those of `assoc rank`. The result has the table's own columns, then
    `f f1 f2 N` where they were summed from a list of pairs, then the scores.

    Args:
        x: The column of the first item.
        y: The column of the second item.
        count: The column of the joint count.
        total: The sample size, N.
        frequencies: Take f1, f2 and N from this frequency list.
        encoding: The encoding of the input files. It is never guessed.
        skip_invalid: Leave out invalid rows and unreadable files, and say how many and
            which.
        measure: Measures, as llr,pmi or simple_maths:k=100; the first sorts. See `assoc
            measures`.
        min_freq: Keep rows that were counted at least N times.
        top: Keep N rows. Without it, a terminal shows 20.
        side: Which end of the list --top keeps. With low, the lowest score comes first.
        sort: Sort by the score, or by the cautious end of its confidence interval, which
            keeps rare words from the top.
        log_base: Rescale the measures that are logarithms.
        smoothing: Add X to each count of the 2x2 table, so that none is zero.
        significance: Add the standard error, the interval, p and q.
        confidence: The level of the confidence intervals.
        correction: How q corrects p for many tests.
        max_q: Keep rows whose q is at most X.
        jobs: Threads to use; by default, one a core.
        min_marginal: Keep rows whose two items each occur at least N times.
    """
