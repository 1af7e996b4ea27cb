"""The commands that lead back to the text."""

from assocmeasures.base.flags import flat_options, without
from assocmeasures.cli.destinations import Output
from assocmeasures.cli.output import delivering
from assocmeasures.corpus.options import (
    DOCUMENT_OPTIONS,
    RESOURCES,
    CorpusPaths,
    Reading,
    Resources,
)
from assocmeasures.jobs.options import LISTING, SEARCH, Listing, Search


@without(*DOCUMENT_OPTIONS)
@flat_options
def frequencies(
    corpus: CorpusPaths,
    *,
    listing: Listing = LISTING,
    reading: Reading = Reading(),
    resources: Resources = RESOURCES,
    output: Output = Output(),
) -> None:
    """List the words of a corpus, commonest first.

    Examples:
        assoc frequencies docs/examples/harbour.txt --stopwords english --top 10
        assoc frequencies docs/examples/ferry.conllu --attribute lemma -o lemmas.tsv
    """
    from assocmeasures.corpus.corpus import Corpus
    from assocmeasures.corpus.unused_options import refuse_unused_options
    from assocmeasures.jobs.frequencies import frequencies

    with delivering(output) as deliver:
        text = Corpus(corpus, **vars(reading))
        refuse_unused_options([text])
        result = frequencies(text, **vars(deliver.limited(listing)), **vars(resources))
        deliver(result, "assocmeasures.report.findings.frequencies:FrequencyFindings", text)


@without("stopwords", *DOCUMENT_OPTIONS)
@flat_options
def concordance(
    corpus: CorpusPaths,
    *,
    search: Search = SEARCH,
    reading: Reading = Reading(),
    output: Output = Output(),
) -> None:
    """Show the lines in which a word occurs.

    With --near, they are the lines behind a collocation or a bias score.

    Examples:
        assoc concordance docs/examples/harbour.txt --node ledger
        assoc concordance docs/examples/harbour.txt --node 'engine*' --near he,his
    """
    from assocmeasures.corpus.corpus import Corpus
    from assocmeasures.corpus.unused_options import refuse_unused_options
    from assocmeasures.jobs.concordance import concordance

    with delivering(output) as deliver:
        text = Corpus(corpus, **vars(reading))
        refuse_unused_options([text])
        deliver(concordance(text, **vars(deliver.limited(search))))
