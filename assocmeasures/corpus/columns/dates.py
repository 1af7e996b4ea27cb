"""Finds the year in a date, however it is written."""

import re
from datetime import date

_YEAR_FIRST = re.compile(r"(\d{4})(?:([-/.])(\d\d?)(?:\2(\d\d?))?|(\d\d)(\d\d))(?:[T\s].*)?")
_YEAR_ALONE = re.compile(r"(\d{3,4})(?:\.0+|Q[1-4])?")
_TIME = re.compile(r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\s*[-+]\d\d:?\d\d)?")
_FOUR_DIGITS = re.compile(r"(?<![^\W年])[12]\d{3}(?![^\W年])")
_DATE_IN_NAME = re.compile(r"(?<!\d)[12]\d{3}(?:\d{4})?(?!\d)")
_OTHER_ERA = re.compile(r"(?i)\b(b\.? ?[cp]\b|bce|a\.? ?[ch]\b|v\. ?chr|av\.? ?j)|^[-−]\d")
# After a whole date with a year of two digits, four digits are a time.
_SHORT_YEAR = re.compile(
    r"(?<!\d)(\d\d?\W+(\d\d?|[^\W\d]+)|[^\W\d]{3}\W+\d\d?(?=,))\W+\d\d[\s,]+(at )?\d{4}"
)


def year_in(text: str) -> int | None:
    """None unless exactly one year can be meant: day and month need not be told apart."""
    if _OTHER_ERA.search(text) or _SHORT_YEAR.search(_TIME.sub("", text)):
        return None
    if found := _YEAR_ALONE.fullmatch(text):
        return int(found[1])
    if found := _YEAR_FIRST.fullmatch(text):
        month, day = found[3] or found[5], found[4] or found[6] or 1
        try:
            return date(int(found[1]), int(month), int(day)).year
        except ValueError:
            return None
    years = _FOUR_DIGITS.findall(_TIME.sub("", text))
    return int(years[0]) if len(years) == 1 and not re.search(r"\d{4}\s*[-–/]\s*\d", text) else None


def year_in_name(path: str) -> int | None:
    """The year in a file's own name, such as speech_1957-03-09.txt. Its folders do not count."""
    name = re.split(r"[/\\]", path)[-1]
    words = re.sub(r"(\.[a-z][a-z\d]*)+$", "", name, flags=re.IGNORECASE).replace("_", " ")
    years = {year_in(found) for found in _DATE_IN_NAME.findall(words)}
    if _OTHER_ERA.search(words) or len(years) > 1:
        return None
    return years.pop() if years else year_in(words)
