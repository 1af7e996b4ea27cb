"""The stop lists that go by a language's name."""

from importlib.resources import files

from assocmeasures.tables.word_lists.pools import Pool
from assocmeasures.text import languages

_OWN = files("assocmeasures.tables.word_lists") / "stop_lists"


def own_stop_lists() -> list[str]:
    """The languages whose lists need no extra."""
    return sorted(file.name.removesuffix(".txt") for file in _OWN.iterdir())


def is_built_in(name: str) -> bool:
    return name.lower() in languages.CODES


def built_in_stop_list(name: str) -> list[Pool]:
    """Our own lists hold function words only. spaCy's, for the other languages, hold more."""
    name = name.lower()
    own = _OWN / f"{name}.txt"
    if own.is_file():
        lines = own.read_text("utf-8").splitlines()
        words = " ".join(line for line in lines if not line.startswith("#")).split()
    else:
        words = languages.stop_words(name)
    has_dotted_capital = languages.CODES[name] in languages.DOTLESS_I

    def capitalised(word: str) -> str:
        return "İ" + word[1:] if has_dotted_capital and word[0] == "i" else word.capitalize()

    # Where case is kept, "The" is a function word too.
    return [Pool((form,)) for word in words for form in (word, capitalised(word))]
