"""What shows that a dialogue is for the stage, the radio or the screen."""

import re
from itertools import islice

_SLUG = re.compile(r"(?:INT|EXT)(?<!\w...)(?:ERIOR)?\b")
_CAMERA_TERM = re.compile(r"CLOSE(?:[ -]?UP| ON| SHOT)|ANGLE ON|CAMERA|LONG SHOT")
_SCREEN_TERM = re.compile(
    rf"{_CAMERA_TERM.pattern}|FADE (?:IN|OUT|TO)\b(?! BLACK)|CUT TO|DISSOLVE|TEASER|COLD OPEN"
    r"|COMMERCIAL BREAK|Commercial Break|(?:OPENING|END) CREDITS|Opening [Cc]redits"
)
_STAGE_TERM = re.compile(
    r"Lights (?:up|down|fade|rise)|LIGHTS (?:UP|DOWN|FADE|RISE)|Blackout\.|BLACKOUT|AT RISE"
    r"|Exeunt"
)
_FINAL_CURTAIN = re.compile(
    r"\n[^\w\n]{0,80}+_?(?:CURTAIN|Curtain)[^\w\n]{0,5}_?[^\w\n]{0,5}(?:\n|$)"
)
_RADIO_CUE = re.compile(
    r"\n[ \t]*+(?:\d{1,4}\.?[ \t]++[A-Z]{2}[A-Z .]{0,20}+[:\t]|S?FX|GRAMS|SOUND:)"
)
# One such word can turn up anywhere.
_LEAST_TERMS = 2
_LEAST_SLUGS = 3
_ENDS = 2000  # characters, at the start and the end of a text


def has_slug_lines(text: str, least: int = _LEAST_SLUGS) -> bool:
    """Tell whether a text has a screenplay's scene headings."""
    return _has_at_least(least, _SLUG, text)


def has_camera_terms(text: str) -> bool:
    """Tell whether it speaks of shots. Radio has fades and cuts too, but none of these."""
    return _has_at_least(_LEAST_TERMS, _CAMERA_TERM, text)


def has_screen_terms(text: str) -> bool:
    """Tell whether it speaks of cuts, the camera or credits."""
    return _has_at_least(_LEAST_TERMS, _SCREEN_TERM, text)


def has_stage_terms(text: str) -> bool:
    """Tell whether it speaks of the stage, or ends with a curtain.

    Project Gutenberg has no transcripts, so its header counts too.
    """
    if "project gutenberg" in text[:_ENDS].lower() or _FINAL_CURTAIN.search(text[-_ENDS:]):
        return True
    return _has_at_least(_LEAST_TERMS, _STAGE_TERM, text)


def has_radio_cues(text: str) -> bool:
    """Tell whether any cues are numbered, or call for effects."""
    return _has_at_least(_LEAST_TERMS, _RADIO_CUE, text)


def _has_at_least(count: int, pattern: re.Pattern[str], text: str) -> bool:
    return len(list(islice(pattern.finditer(text), count))) == count
