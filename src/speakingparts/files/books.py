"""A book that is a folder of chapter files: which files they are, and in which order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path

from speakingparts.errors import InputError
from speakingparts.files.folders import files_in, work_name
from speakingparts.files.formats import TEXT_SUFFIXES
from speakingparts.language.lexicon import WORDS

_NUMBER_WORDS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_VALUES = {word: value for value, word in enumerate(_NUMBER_WORDS.split(), start=1)}
_VALUES |= {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}
_ROMAN = {"i": 1, "v": 5, "x": 10, "l": 50}
# A longer number is a year or an id.
_MOST_DIGITS = 3
_CHAPTER_HEADING = re.compile(r"(?im)^\W{0,9}(?:title\W{1,4})?chapter (\w+)")
# In characters: how far into a file its heading is looked for.
_OPENING = 600
# A capital after a word in lower case is a name's.
_NAME = re.compile(r"(?<=[a-z,”\"] )[A-Z][a-z]{2,}")
_LEADS = 4
_NO_LEADS = WORDS["not_names_in_prose"].union(
    *(WORDS[f"{whose}_titles"] for whose in ("female", "male", "neutral")),
    WORDS["empty_words"],
    WORDS["female_kin"],
    WORDS["male_kin"],
)
# A chapter may follow other people than all the rest do, but few chapters do.
_LEAST_WITH_SHARED_LEADS = 0.75


class Folders(StrEnum):
    """What a folder of prose is taken for."""

    AUTO = "auto"
    BOOK = "book"
    SEPARATE = "separate"


def chapters_in(folder: Path) -> list[Path]:
    """Return the files that make up a book, in their order, if the folder were one.

    They lie in it, or in folders such as `chapters` and `Part 2`. Notes are left out, and where
    most files are numbered, so are those that have no place among them.
    """
    files = [file for file in _texts_of(folder) if not _is_beside_the_book(file)]
    placed = [file for file in files if _numbers(work_name(file)) or _rank(work_name(file))]
    files = placed if 2 * len(placed) > len(files) else files

    def place(file: Path) -> list[tuple[int, tuple[int, ...], str]]:
        names = (*file.relative_to(folder).parts[:-1], work_name(file))
        own = (name for name in names if name.lower() not in WORDS["folders_of_chapters"])
        return [(_rank(name), _numbers(name), name.casefold()) for name in own]

    return sorted(files, key=place)


def files_of_book(folder: Path) -> list[Path]:
    """Return the chapters, and the notes and front matter that are no works of their own either."""
    return [*chapters_in(folder), *filter(_is_beside_the_book, _texts_of(folder))]


def _texts_of(folder: Path) -> list[Path]:
    texts = files_in(folder, TEXT_SUFFIXES)
    return [f for f in texts if all(map(_holds_chapters, f.relative_to(folder).parts[:-1]))]


def check_chapters(folder: Path, chapters: Sequence[Path]) -> None:
    """Refuse a book that has no chapter, or has one in two formats."""
    if not chapters:
        raise InputError(folder, "It holds no chapter", "Name the folder that has the chapters")
    stems = Counter(file.with_name(work_name(file)) for file in chapters)
    if twice := next((stem for stem, count in stems.items() if count > 1), None):
        cause = f"It has the chapter {twice.name} in two files"
        raise InputError(folder, cause, "Move one of them out of it")


def are_numbered(chapters: Sequence[Path]) -> bool:
    """Tell a numbered series of files from unrelated ones, and from drafts of one."""
    numbers = {(file.parent, _numbers(work_name(file))[:1]) for file in chapters}
    words = {word for file in chapters for word in _words(work_name(file))[:1]}
    is_placed = all(_numbers(work_name(f)) or _rank(work_name(f)) for f in chapters)
    return is_placed and len(numbers) > 1 and words.isdisjoint(WORDS["separate_works"])


def are_called_chapters(chapters: Sequence[Path]) -> bool:
    """Tell whether most files have a name such as `ch03` or `Part Two`."""
    called = (not WORDS["chapter_words"].isdisjoint(_words(work_name(f))) for f in chapters)
    return 2 * sum(called) > len(chapters)


def read_as_chapters(chapters: Sequence[Path], texts: Sequence[str]) -> bool:
    """Tell by their texts whether files that are only numbered are chapters, and not stories.

    They are if they are headed so, or if their names open with the number and they share leads.
    """
    headings = (_CHAPTER_HEADING.search(text[:_OPENING]) for text in texts)
    if 2 * len({heading[1] for heading in headings if heading}) > len(texts):
        return True
    if not all(file.name[0].isdigit() or _rank(work_name(file)) for file in chapters):
        return False
    leads = [_leads(text) for text in texts]
    times = Counter(name for names in leads for name in names)
    shared = sum(any(times[name] > 1 for name in names) for names in leads)
    return shared >= _LEAST_WITH_SHARED_LEADS * len(texts)


def _leads(text: str) -> list[str]:
    names = (name for name in map(str.lower, _NAME.findall(text)) if name not in _NO_LEADS)
    return [name for name, _ in Counter(names).most_common(_LEADS)]


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"\d+|[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def _numbers(name: str) -> tuple[int, ...]:
    """Return the numbers in a name. One in letters counts after a word such as "chapter".

    >>> [_numbers(name) for name in ("ch06.5", "Chapter Twenty-One", "Part IV", "one_day_in_1984")]
    [(6, 5), (21,), (4,), ()]
    """
    return tuple(_each_number(_words(name)))


def _each_number(words: Sequence[str]) -> Iterator[int]:
    for index, word in enumerate(words):
        if word.isdigit() and len(word) <= _MOST_DIGITS:
            yield int(word)
        elif index and words[index - 1] in WORDS["chapter_words"]:
            if word in _VALUES:
                yield sum(_VALUES.get(one, 0) for one in words[index : index + 2])
            elif set(word) <= _ROMAN.keys():
                values = [*(_ROMAN[letter] for letter in word), 0]
                yield sum(-v if v < values[i + 1] else v for i, v in enumerate(values[:-1]))


def _rank(name: str) -> int:
    """Return -1 for a prologue and 1 for an epilogue, unless a number opens the name."""
    words = [] if name[:1].isdigit() else _words(name)
    if not WORDS["chapter_words"].isdisjoint(words):
        return 0
    return ("epilogue" in words or "epilog" in words) - ("prologue" in words or "prolog" in words)


def _holds_chapters(folder_name: str) -> bool:
    is_a_part = not WORDS["chapter_words"].isdisjoint(_words(folder_name)[:1])
    return folder_name.lower() in WORDS["folders_of_chapters"] or is_a_part


def _is_beside_the_book(file: Path) -> bool:
    words = [word for word in _words(work_name(file)) if not word.isdigit()]
    return bool(words) and WORDS["beside_a_book"].issuperset(words)
