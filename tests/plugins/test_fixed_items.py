"""A pattern whose matches must all share an item cannot be scored."""

import pytest

from assoc_collocations import collocations
from assocmeasures import Corpus, UsageError


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ('[] "heart"', "second item is 'heart'.*--node heart --node-side second"),
        ('"Kind" []{1,2}', "first item is 'kind'.*--node kind"),
        ('[] @"heart" []', "second item is 'heart'"),
        ('[]? @[word="kind" & word!="x"] @[]', "first item is 'kind'"),
        ('([] "heart" | [] [] "heart"%c)', "second item is 'heart'"),
    ],
)
def test_a_pattern_that_fixes_an_item_is_refused(pattern, message):
    corpus = Corpus.from_texts(["kind heart too", "heavy heart"])
    with pytest.raises(UsageError, match=message):
        collocations(corpus, pattern=pattern)
    assert len(collocations(corpus, pattern=pattern, measure="frequency", min_freq=1))


@pytest.mark.parametrize(
    "pattern",
    [
        '[] "hear."',
        '[] "heart|soul"',
        '[] "heart" []',
        '"kind"? []',
        '@[] @[] "too"',
        '[] [!word="a"]',
    ],
)
def test_pairs_that_happen_to_share_an_item_are_scored(pattern):
    corpus = Corpus.from_texts(["kind heart too", "heavy heart"])
    assert len(collocations(corpus, pattern=pattern, min_freq=1))
