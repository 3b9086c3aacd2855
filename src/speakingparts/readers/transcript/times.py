"""Timestamps."""

import re

# 0:03, 01:02:03,500, 10:15 AM, and with frames or tenths 01:02:03:12 and 01:02:03-4.
TIME = r"\d{1,3}:(?:\d\d?:\d\d?(?:[.,:;]\d{1,6}|-\d(?=#))?|\d\d(?:\.\d{1,3})?)(?!\d)(?: ?[AP]M\b)?"
_DATE = r"(?:\d{1,4}[./-]\d\d?[./-]\d{1,4},? )?"
_SPAN = rf"{_DATE}(?P<time>{TIME})(?:\s{{0,3}}(?:-{{1,2}}>|[-–—,]|to)\s{{0,3}}{TIME})?"
# A time or a span of time, in brackets or bare.
STAMP = re.compile(rf"[\[(<#]? ?{_SPAN}(?: ?[\])>#])?")
BRACKETED_STAMP = re.compile(rf" ?[\[(#]{_SPAN}[\])#]")


def clock(seconds: float) -> str:
    """Write seconds as a timestamp.

    >>> clock(3725.8)
    '01:02:05'
    """
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{second:02}"


def seconds_in(time: str) -> float | None:
    """Read a timestamp, if it is one.

    >>> seconds_in("01:02:05,5"), seconds_in("02:05"), seconds_in("noon")
    (3725.5, 125.0, None)
    """
    match = re.fullmatch(r"(?:(\d{1,4}):)?(\d{1,3}):(\d\d?(?:[.,]\d{1,9})?)", time)
    if not match:
        return None
    return int(match[1] or 0) * 3600 + int(match[2]) * 60 + float(match[3].replace(",", "."))
