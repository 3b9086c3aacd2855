"""Timestamps."""

import re
from collections.abc import Sequence

from speakingparts.files.tables import Row

# 0:03, 01:02:03,500, 10:15 AM, and with frames or tenths 01:02:03:12 and 01:02:03-4.
TIME = r"\d{1,3}:(?:\d\d?:\d\d?(?:[.,:;]\d{1,6}|-\d(?=#))?|\d\d(?:\.\d{1,3})?)(?!\d)(?: ?[AP]M\b)?"
_DATE = r"(?:\d{1,4}[./-]\d\d?[./-]\d{1,4},? )?"
_SPAN = rf"{_DATE}(?P<time>{TIME})(?:\s{{0,3}}(?:-{{1,2}}>|[-–—,]|to)\s{{0,3}}{TIME})?"
# A time or a span of time, in brackets or bare.
STAMP = re.compile(rf"[\[(<#]? ?{_SPAN}(?: ?[\])>#])?")
BRACKETED_STAMP = re.compile(rf" ?[\[(#]{_SPAN}[\])#]")
_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d{1,3}):(\d\d?(?:[.,]\d{1,9})?)")
# A larger number is a date, counted from 1970.
_NUMBER = re.compile(r"\d{1,8}(?:\.\d+)?s?")
# A word takes about 0.4 seconds, which is 400 milliseconds.
_MOST_SECONDS_PER_WORD = 30


def seconds_in(time: str, unit: float = 1) -> float | None:
    """Read a timestamp, or a number of units that are each so many seconds.

    >>> seconds_in("01:02:05,5"), seconds_in("02:05"), seconds_in("1500", 0.001), seconds_in("noon")
    (3725.5, 125.0, 1.5, None)
    """
    if _NUMBER.fullmatch(time):
        return float(time.removesuffix("s")) * unit
    match = _CLOCK.fullmatch(time)
    if not match:
        return None
    return int(match[1] or 0) * 3600 + int(match[2]) * 60 + float(match[3].replace(",", "."))


def as_clock(time: str, unit: float) -> str:
    """Write a number as a timestamp, and leave anything else as it is.

    >>> as_clock("3725.8", 1), as_clock("1:02", 1)
    ('01:02:05', '1:02')
    """
    if not _NUMBER.fullmatch(time):
        return time
    minutes, second = divmod(int(seconds_in(time, unit) or 0), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{second:02}"


def time_unit(rows: Sequence[Row]) -> float:
    """Tell seconds (1) from milliseconds (0.001) by the pace of speech, as JSON does not say."""
    cells = [cell for row in rows for cell in (row["time"], row["end"]) if _NUMBER.fullmatch(cell)]
    if not cells or not all(cell.isdecimal() for cell in cells):
        return 1
    span = max(map(int, cells)) - min(map(int, cells))
    words = sum(len(row["text"].split()) for row in rows)
    return 0.001 if span > _MOST_SECONDS_PER_WORD * words else 1
