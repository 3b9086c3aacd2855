"""Tables of speeches, in any format: which column has the speakers, and which their words."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from speakingparts.files.tables import Column
from speakingparts.files.text import ITALICS
from speakingparts.language.words import is_personal

Cells = Sequence[str]


def _names(names: str) -> tuple[str, ...]:
    return tuple(names.split())


SPEAKER = Column(
    "speaker",
    _names("character person person_scene name speaker_name character_name"),
    fallbacks=_names(
        "speakers speaker_label raw_character_text char char_name characters player who role "
        "actor author user username from speaker_id speaker_tag spk character_id participant names "
        "talker voice"
    ),
    warn_of_rivals=True,
)
TEXT = Column(
    "text",
    _names("line dialogue dialog transcript speech quote lines"),
    fallbacks=_names(
        "spoken_words character_words utterance utterance_text line_text dialogue_text "
        "player_line sentence utt body content message full_text caption subtitle "
        "punctuated_word word words utterances"
    ),
)
TIME = Column(
    "time",
    required=False,
    fallbacks=_names(
        "timestamp timecode start_time start begin begin_time start_seconds start_ms "
        "timestamp_in_ms"
    ),
)
END = Column("end", required=False, fallbacks=_names("end_time stop end_seconds end_ms"))
SEASON = Column(
    "season",
    required=False,
    fallbacks=_names("season_number season_no season_no. season_num season_id book_num"),
)
EPISODE = Column(
    "episode",
    _names("episode_name episode_number"),
    required=False,
    fallbacks=_names(
        "episode_id episode_no episode_no. episode_num episode_title ep chapter_num "
        "movie movie_id movie_title film play"
    ),
)
ACT = Column("act", required=False, fallbacks=_names("act_number"))
SCENE = Column(
    "scene",
    _names("scene_number"),
    required=False,
    fallbacks=_names("scene_id scene_no scene_no. scene_num"),
)
CONVERSATION = Column(
    "conversation_id",
    required=False,
    fallbacks=_names("dialogue_id dialog_id conv_id convo_id conversation_number dia_id root"),
)
PLACE = Column(
    "location",
    required=False,
    fallbacks=_names("raw_location_text setting place scene_heading scene_name heading"),
)
# A change in any of these starts a scene.
DIVISIONS = (SEASON, EPISODE, ACT, SCENE, CONVERSATION, PLACE)
COLUMNS = (SPEAKER, TEXT, TIME, *DIVISIONS)

_NAME = re.compile(
    r"[^\W\d_][\w.,'’#&/-]{0,30}(?:\s[\w.,'’#&/-]{1,30}){0,4}(?: ?[(\[][^()]{1,60}[)\]])?:?"
)
_EMPHASIS = f"*_{ITALICS}"
_TIME = re.compile(r"[\[(]?(\d{1,2}(?::\d\d){1,3}(?:[.,]\d{1,3})?)[\d\s:.,\])>–—-]*")
# Speech says "I" or "you", or asks. So it wins over a column of notes that is this much longer.
_WEIGHT_OF_TALK = 4
_ROWS_LOOKED_AT = 2000


class SpeechColumns(NamedTuple):
    """The places of the two columns, counted from 0."""

    speaker: int
    text: int


def could_be_name(cell: str) -> bool:
    """Tell whether a table's cell could name a speaker.

    >>> [could_be_name(cell) for cell in ("Mrs. Hale", "ANN (off):", "ANN.", "Come in.", "01:20")]
    [True, True, True, False, False]
    """
    is_sentence = cell.endswith(".") and not (cell.isupper() or cell.istitle())
    return _NAME.fullmatch(cell) is not None and not is_sentence


def columns_by_content(rows: Sequence[Cells]) -> SpeechColumns | None:
    """Find the column whose names take turns, and the column that reads most like talk.

    >>> columns_by_content([["Deck", "Tea?", "Ann"], ["Deck", "No.", "Bo"], ["", "Oh!", "Ann"]])
    SpeechColumns(speaker=2, text=1)
    """
    rows = rows[:_ROWS_LOOKED_AT]
    width = max(map(len, rows), default=0)
    columns = [[row[at] for row in rows if at < len(row) and row[at]] for at in range(width)]
    turn_taking = list(map(_turn_taking, columns))
    if max(turn_taking, default=0) <= 0:
        return None
    speaker = turn_taking.index(max(turn_taking))
    talk = [0 if at == speaker else _talk(cells) for at, cells in enumerate(columns)]
    return SpeechColumns(speaker, talk.index(max(talk))) if max(talk) else None


def _turn_taking(cells: Cells) -> int:
    """Count the changes of name, twice if to one who comes back, less the cells that are none."""
    counts, score = Counter(cells), 0
    for above, cell in zip(["", *cells], cells, strict=False):
        if not could_be_name(cell):
            score -= 1
        elif cell != above:
            score += 1 + (counts[cell] > 1 and not cell.islower())
    return score


def _talk(cells: Cells) -> int:
    worded = (cell for cell in set(cells) if any(map(str.isalpha, cell)))
    return sum(len(cell) * (_WEIGHT_OF_TALK if is_personal(cell) else 1) for cell in worded)


def as_speeches(rows: Sequence[Cells]) -> list[str | None]:
    """Write each row of a table within a text as a line: `[time] Name: speech`.

    A header gives an empty line. A row that is no speech gives None, as do all the rows of a table
    that only lays out a page. Other columns, such as notes and line numbers, are left out.

    >>> as_speeches([["1", "0:03", "**Ann**", "Soup?"], ["Bo leaves."]])
    ['[0:03] Ann: Soup?', None]
    """
    plain = [[cell.strip(_EMPHASIS) for cell in row] for row in rows]
    header = plain[0] if plain else []
    speaker, text = SPEAKER.place_in(header), TEXT.place_in(header)
    has_header = speaker is not None and len(header) > 1 and (len(rows) > 1 or text is not None)
    columns = columns_by_content(plain[has_header:])
    if has_header and speaker is not None and text is not None:
        columns = SpeechColumns(speaker, text)
    if columns is None:
        return [None] * len(rows)
    lines = [_speech(row, cells, columns) for row, cells in zip(rows, plain, strict=True)]
    return ["", *lines[1:]] if has_header else lines


def _speech(row: Cells, plain: Cells, columns: SpeechColumns) -> str | None:
    if len(row) <= max(columns) or not row[columns.text]:
        return None
    name, words = plain[columns.speaker], row[columns.text]
    times = (_TIME.fullmatch(cell) for at, cell in enumerate(plain) if at != columns.text)
    time = next((f"[{time[1]}] " for time in times if time), "")
    if could_be_name(name):
        return f"{time}{name.rstrip(':')}: {words}"
    return time + words if time and not name else None
