"""The languages by name and code, and the abbreviations and stop words that spaCy has for them."""

import re
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from assocmeasures.base.errors import AssocError, UsageError, how_to_install, unknown_name

_NAMES = """
    af:afrikaans am:amharic ar:arabic az:azerbaijani bg:bulgarian bn:bengali ca:catalan cs:czech
    da:danish de:german el:greek en:english es:spanish et:estonian eu:basque fa:persian fi:finnish
    fo:faroese fr:french ga:irish gd:gaelic grc:ancient-greek gu:gujarati he:hebrew hi:hindi
    hr:croatian hu:hungarian hy:armenian id:indonesian is:icelandic it:italian ja:japanese
    kn:kannada ko:korean ky:kyrgyz la:latin lb:luxembourgish lg:luganda lt:lithuanian lv:latvian
    mk:macedonian ml:malayalam mr:marathi ms:malay nb:norwegian ne:nepali nl:dutch nn:nynorsk
    pl:polish pt:portuguese ro:romanian ru:russian sa:sanskrit si:sinhala sk:slovak sl:slovenian
    sq:albanian sr:serbian sv:swedish ta:tamil te:telugu th:thai ti:tigrinya tl:tagalog tn:setswana
    tr:turkish tt:tatar uk:ukrainian ur:urdu vi:vietnamese yo:yoruba zh:chinese
"""
CODES = {name: code for code, name in re.findall(r"(\w+):(\S+)", _NAMES)}
DOTLESS_I = ("az", "tr")
"""The languages in which I is the capital of ı."""
DOTTED_ORDINALS = re.findall(r"\w+", "cs da de et eu fi fo hr hu is lb lv nb nn pl sk sl sr tr")
"""The languages that write "3." for "3rd"."""

# spaCy gives every language these, though "a." ends many a French sentence.
_LETTER_AND_STOP = re.compile(r"[a-zäöü]\.")
_OWN_ABBREVIATIONS = {
    "de": "a. b. d. e. f. h. i. m. n. o. s. u. v. z. ff. Anm. Aufl. Kap. Tab. Mag. Hl. hl. geg. "
    "gest. verh. exkl. einschl. sogen. Jhdt. Mill.",
}


def language_code(given: str) -> str:
    """From a code, a tag such as pt-BR, or an English name."""
    name = given.strip().lower()
    code = CODES.get(name) or re.split("[-_]", name)[0]
    code = "nb" if code == "no" else code
    if code not in CODES.values():
        raise unknown_name("language", given, CODES.values())
    return code


def require(package: str, purpose: str) -> None:
    if find_spec(package) is None:
        raise AssocError(f"{purpose} needs {package}: {how_to_install('language')}.")


def _defaults(code: str, purpose: str) -> Any:
    require("spacy", purpose)
    return import_module("spacy.util").get_lang_class(code).Defaults


@cache
def abbreviations(code: str) -> frozenset[str]:
    """Each with its full stop, also as it starts a sentence."""
    if code in ("ja", "th", "zh"):  # spaCy has none for them, and takes a second to load.
        return frozenset()
    defaults = _defaults(code, f"--language {code}")
    known = [
        form
        for form in defaults.tokenizer_exceptions
        if form.endswith(".") and form[0].isalpha() and not _LETTER_AND_STOP.fullmatch(form)
        if form[:-1] not in defaults.stop_words
    ]
    known += _OWN_ABBREVIATIONS.get(code, "").split()
    return frozenset([*known, *(form[0].upper() + form[1:] for form in known)])


def stop_words(name: str) -> list[str]:
    listed = _defaults(CODES[name], f"--stopwords {name}").stop_words
    # Some lists have punctuation, and a word list would take * and ? for wildcards.
    words = sorted(
        word for word in listed if re.search(r"\w", word) and not re.search("[*?]", word)
    )
    if not words:
        raise UsageError(f"There is no built-in stop list for {name}: give --stopwords a file.")
    return words
