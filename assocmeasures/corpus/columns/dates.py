"""Finds the year, and if it can the month and the day, in a date however it is written."""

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
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_NAME = re.compile(rf"(?i)(?<![^\W\d])({'|'.join(_MONTHS)})")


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


def date_in(text: str) -> tuple[int, ...] | None:
    """The year, month and day, as far as they are clear: 03/04/1957 gives only its year."""
    if (year := year_in(text)) is None:
        return None
    if found := _YEAR_FIRST.fullmatch(text):
        return year, *(int(part) for part in found.group(3, 4, 5, 6) if part)
    rest = _TIME.sub("", text).replace(str(year), " ", 1)
    numbers = [int(digits) for digits in re.findall(r"\d+", rest)]
    if named := _MONTH_NAME.search(rest):
        numbers.insert(0, _MONTHS.index(named[0][:3].lower()) + 1)
    elif re.search(r"[^\W\d年月日]", re.sub(r"(?i)\b([ap]m|utc|gmt)\b", "", rest)):
        return (year,)  # As in "Q3 1957", a number need not be a month.
    elif len(numbers) == 2 and "月" not in rest:
        if max(numbers) > 12:
            numbers.sort()
        elif numbers[0] != numbers[1]:
            return (year,)
    try:
        date(year, *[*numbers, 1, 1][:2])
    except (ValueError, OverflowError):
        return (year,)
    return year, *numbers[:2]


def date_in_name(path: str) -> tuple[int, ...] | None:
    """The same for a file's own name."""
    if (year := year_in_name(path)) is None:
        return None
    name = re.split(r"[/\\]", path)[-1].replace("_", "-")
    found = re.search(rf"(?<!\d){year}(\d{{4}}|-\d\d(-\d\d)?)(?!\d)", name)
    return (date_in(found[0]) if found else None) or (year,)
