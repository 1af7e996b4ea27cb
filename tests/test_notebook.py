"""What a user sees of the library in a notebook."""

import inspect

import pandas as pd
import pytest

from assoc_collocations import collocations
from assocmeasures import AssocWarning, Corpus, UsageError


def test_a_warning_points_at_the_users_own_line():
    with pytest.warns(AssocWarning) as caught:
        collocations(Corpus.from_texts(["a b"]), node="absent")
    assert {warning.filename for warning in caught} == {__file__}


def test_a_signature_shows_the_help_of_each_option():
    assert "None, 'Look N words to the left and to the right.'] = None" in str(
        inspect.signature(collocations)
    )


def test_a_data_frame_in_the_place_of_a_corpus_gets_the_remedy():
    with pytest.raises(UsageError, match="from_table"):
        collocations(pd.DataFrame({"text": ["a b"]}))
