"""The lines of a script as it was meant to look, with their places in the text as it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from speakingparts.files.lines import Line, lines_of
from speakingparts.language.words import TITLES, words_of
from speakingparts.readers.cueing import names_a_person
from speakingparts.readers.cues import COUNTER
from speakingparts.readers.screenplay.shapes import NAME, SLUG_SHAPE, TEXT, shape_of, written_name

_REVISION_MARK = re.compile(r"(?<=\S)\s{1,200}\*{1,3}$")
# In a script with fewer starred lines than this, "You little ***" has a word blanked out.
_LEAST_REVISED_LINES = 5
_BLANKED_WORD = (" **", " ***")
_PIECE = re.compile(r"\S+(?: {1,3}\S+)*")
_COLUMN = re.compile(r"\S+(?: {1,2}\S+)*")
_INLINE_CUE = re.compile(
    r"(?P<cue>[^\W\d_][\w .'’#&/-]{0,30}?(?: ?\([^()]{1,60}\)|(?: ?\[[^\[\]]{1,90}\]){1,2})?)"
    r"(?P<mark> ?:\s*|\t\s*| {3,})(?=\S)"
)
_GLUED_CUE = re.compile(
    r"[A-Z][A-Z .'’-]{2,30}?[A-Z](?: \([^()]{1,20}\))?"
    r"(?=[A-Z][a-z][a-z ]|I[ '’][a-z]|[A-Z][a-z][.,?!])"
)
# Unlike the ends of "NAOMI", "NAOMI's", "SUVs" and "ROARing".
_OPENING_WORD = re.compile(r"[A-Z](?!(?:s|ed|ing)\b)[a-z]+|I['’](?:m|ll|ve|d)\b")
_WORD = re.compile(r"\b[A-Za-z][a-z]+")
# Before a direction that follows a sentence, and after one that a sentence follows.
_EDGE_OF_A_DIRECTION = re.compile(r"(?<=[.!?…-]) {1,9}(?=[(\[])|(?<=[)\]]):? {1,9}(?=[A-Z\"“.])")
# A "line" this long, with wide gaps in it, is many lines whose breaks were lost.
_LONGEST_LINE = 1500
# Inline cues are the script's layout if they open at least this share of its lines.
_LEAST_INLINE_SHARE = 0.08
# In a short script, a few signs and captions reach that share. Its cues still outnumber them.
_MOST_LONE_CUES_PER_INLINE = 1.5


def repaired_lines(text: str) -> list[Line]:
    """Restore lost line breaks, drop revision marks, and put each cue on a line of its own.

    Several of the returned lines can have one number.
    """
    lines: list[Line] = []
    given = lines_of(text)
    is_revised = sum(line.text[-1] == "*" for line in given) >= _LEAST_REVISED_LINES
    for line in given:
        if len(line.text) > _LONGEST_LINE and line.text.count("     ") > len(line.text) / 200:
            lines += _split_at_gaps(line)
        elif line.text[-1] == "*" and (mark := _REVISION_MARK.search(line.text[-210:])):
            is_mark = is_revised or mark[0] not in _BLANKED_WORD
            lines.append(line._replace(text=line.text[: -len(mark[0])]) if is_mark else line)
        else:
            lines.append(line)
    return _untangle_columns(_split_inline_cues(_split_glued_cues(_without_counters(lines))))


def _without_counters(lines: list[Line]) -> list[Line]:
    """Take the numbers off the cues, in a script that counts its speeches for the studio."""
    counted = {
        index: counter.end()
        for index, line in enumerate(lines)
        if line.text[0].isdigit() and (counter := COUNTER.match(line.text))
        if shape_of(line.text[counter.end() :]) is NAME
    }
    if len(counted) < _LEAST_INLINE_SHARE * len(lines):
        return lines
    names = [written_name(lines[index].text[end:]) for index, end in counted.items()]
    if len(names) == len(set(names)):
        return lines
    result = list(lines)
    for index, end in counted.items():
        number, start, indent, text = lines[index][:4]
        result[index] = Line(number, start + end, indent + end, text[end:])
    return result


def _split_at_gaps(line: Line) -> Iterator[Line]:
    end = 0
    for piece in _PIECE.finditer(line.text):
        yield Line(line.number, line.start + piece.start(), piece.start() - end, piece[0])
        end = piece.end()


def _split_glued_cues(lines: list[Line]) -> list[Line]:
    """Split off a cue or a heading that has lost even the space after it, as in "ANNACome in.".

    Whole words look the same, as in "NAOMI ties her apron". So the script has to bear it out:
    the name or the first word is known from elsewhere, or the name is glued to other words too.
    """
    found = {
        index: match[0]
        for index, line in enumerate(lines)
        if line.text[:3].isupper() and (match := _GLUED_CUE.match(line.text))
        if " " not in match[0][-3:]
    }
    if not found:
        return lines
    names = {written_name(line.text) for line in lines if shape_of(line.text) is NAME}
    words = {word.lower() for line in lines for word in _WORD.findall(line.text)}
    next_letters = defaultdict(set)
    for index, cue in found.items():
        next_letters[cue].add(lines[index].text[len(cue)])

    def is_glued(cue: str, rest: str) -> bool:
        if cue + rest[0] in names:
            return False
        if not (word := _OPENING_WORD.match(rest)):
            return len(next_letters[cue]) > 1
        is_titled = " " in cue and words_of(cue)[0] in TITLES
        is_whole = cue in names or cue[-1] == ")" or is_titled or shape_of(cue) is SLUG_SHAPE
        return is_whole or word[0].lower() in words or len(next_letters[cue]) > 1

    result: list[Line] = []
    for index, line in enumerate(lines):
        if (cue := found.get(index, "")) and is_glued(cue, line.text[len(cue) :]):
            result += _split_cue(line, cue, len(cue))
        else:
            result.append(line)
    return result


def _split_cue(line: Line, cue: str, speech_at: int) -> tuple[Line, Line]:
    speech = Line(line.number, line.start + speech_at, line.indent, line.text[speech_at:])
    return line._replace(text=cue, inline=True), speech


def _split_inline_cues(lines: list[Line]) -> list[Line]:
    """Split `NAME: speech` and `NAME    speech`, where that is the script's layout.

    In any other script, such a line describes someone, or quotes a sign or a message.
    """
    found = {
        index: match
        for index, line in enumerate(lines)
        if (":" in line.text or "\t" in line.text or "   " in line.text)
        and (match := _INLINE_CUE.match(line.text))
        and shape_of(match["cue"].partition("[")[0].rstrip()) is NAME
        and shape_of(line.text) in (TEXT, NAME)
        and not _is_two_columns(line, match)
    }
    names = {written_name(match["cue"]) for match in found.values()}
    if len(names) < 2 or len(found) < _LEAST_INLINE_SHARE * len(lines):
        return lines
    alone = Counter(written_name(line.text) for line in lines if shape_of(line.text) is NAME)
    lone_cues = sum(count for count in alone.values() if count > 1)
    if lone_cues > _MOST_LONE_CUES_PER_INLINE * len(found):
        return lines
    result: list[Line] = []
    for index, line in enumerate(lines):
        if match := found.get(index):
            result += _split_cue(line, match["cue"].rstrip(), match.end())
        else:
            result.append(line)
    return [part for line in result for part in _split_directions(line)]


def _split_directions(line: Line) -> Iterator[Line]:
    """Where cues share a line with their speech, so do its parentheticals."""
    start = 0
    for edge in () if line.inline else _EDGE_OF_A_DIRECTION.finditer(line.text):
        yield line._replace(start=line.start + start, text=line.text[start : edge.start()])
        start = edge.end()
    yield line._replace(start=line.start + start, text=line.text[start:])


def _is_two_columns(line: Line, match: re.Match[str]) -> bool:
    return ":" not in match["mark"] and line.text[match.end() :].partition("(")[0].isupper()


def _untangle_columns(lines: list[Line]) -> list[Line]:
    """Put the two speeches of dual dialogue one after the other."""
    gapped = [i for i, line in enumerate(lines) if "   " in line.text or "\t" in line.text]
    pairs = {
        i: heads
        for i in gapped
        if lines[i].text[:2].isupper() and len(heads := _columns(lines[i])) == 2
    }
    if not pairs:
        return lines
    names = {written_name(text) for text in {line.text for line in lines} if text[:2].isupper()}
    pairs = {i: heads for i, heads in pairs.items() if _are_two_cues(heads, names)}
    result: list[Line] = []
    done = 0
    for index, heads in pairs.items():
        if index >= done:
            stop = index + 1
            while (
                stop < len(lines)
                and stop not in pairs
                and _is_under(lines[stop], lines[stop - 1], names)
            ):
                stop += 1
            result += [*lines[done:index], *_one_after_the_other(heads, lines[index + 1 : stop])]
            done = stop
    return result + lines[done:]


def _are_two_cues(heads: Sequence[Line], names: set[str]) -> bool:
    """One of the two may be a small part, who speaks nowhere else."""
    unknown = [head.text for head in heads if not _is_speaker(head.text, names)]
    return len(unknown) < len(heads) and all(
        text.isupper() and shape_of(text) is NAME and names_a_person(text.split()[-1].lower())
        for text in unknown
    )


def _is_speaker(text: str, names: set[str]) -> bool:
    return shape_of(text) is NAME and text[:2].isupper() and written_name(text) in names


def _is_under(line: Line, before: Line, names: set[str]) -> bool:
    return line.number == before.number + 1 and not _is_speaker(line.text, names)


def _columns(line: Line) -> list[Line]:
    return [
        Line(
            line.number,
            line.start + piece.start(),
            len((" " * line.indent + line.text[: piece.start()]).expandtabs()),
            piece[0],
        )
        for piece in _COLUMN.finditer(line.text)
    ]


def _one_after_the_other(heads: Sequence[Line], body: Sequence[Line]) -> list[Line]:
    middle = (heads[0].indent + heads[1].indent) / 2
    sides: tuple[list[Line], list[Line]] = ([], [])
    for line in body:
        pieces = _columns(line)
        for piece in pieces:
            is_right = piece is not pieces[0] or piece.indent > middle
            sides[is_right].append(piece._replace(indent=heads[is_right].indent))
    return [
        line
        for head, side in zip(heads, sides, strict=True)
        for line in (head._replace(inline=True), *side)
    ]
