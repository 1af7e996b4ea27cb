"""What a user sees of the library in a notebook."""

import inspect

import pytest

from assoc_collocations import collocations
from assocmeasures import AssocWarning, Corpus


def test_a_warning_points_at_the_users_own_line():
    with pytest.warns(AssocWarning) as caught:
        collocations(Corpus.from_texts(["a b"]), node="absent")
    assert {warning.filename for warning in caught} == {__file__}


def test_a_signature_shows_the_help_of_each_option():
    assert "None, 'N places on both sides.'] = None" in str(inspect.signature(collocations))
