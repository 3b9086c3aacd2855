"""Whether a text is narrative prose that can be read, and if not, what it is instead."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from speakingparts.files.text import without_licence
from speakingparts.language.lexicon import WORDS
from speakingparts.readers.novel.book import Book
from speakingparts.readers.novel.faults import (
    Fault,
    data_fault,
    is_item,
    is_mostly_bullets,
    is_mostly_headings,
    is_outline,
)
from speakingparts.readers.novel.quotations import ANY_TAG

# In characters, from the middle of a text: enough to tell, and quick on any file.
_SAMPLE_FOR_FIT, _SAMPLE_FOR_LANGUAGE = 3000, 60_000
_USUAL_FUNCTION_WORDS = 0.3
# An outline may quote a line here and there.
_LINES_PER_QUOTATION_IN_AN_OUTLINE = 4
_MOST_LETTERS_PER_TAG = 5000


def likeness_to_prose(text: str) -> float:
    """Judge from a sample, from 0 to 1."""
    sample = _middle(text, _SAMPLE_FOR_FIT)
    lines = _lines(sample)
    if not lines or data_fault(sample, lines):
        return 0
    return min(_share_of_english(sample) / _USUAL_FUNCTION_WORDS, 1)


def diagnose(book: Book) -> Fault | None:
    """Return why a text cannot be read as a story, if there is a reason.

    The order keeps the cause true: only what has the shape of prose can be "not English".
    """
    text = without_licence(book.text).of(book.text)
    lines, quotations = _lines(text), len(book.quotations)
    if not lines:
        return Fault.EMPTY
    is_told = _has_tagged_dialogue(book)
    if (fault := data_fault(text, lines)) and (not is_told or _is_data_throughout(fault, lines)):
        return fault
    language = _language_fault(_middle(text, _SAMPLE_FOR_LANGUAGE))
    if language is Fault.GARBAGE:
        return language
    if language is None and _is_misdecoded(text, quotations):
        return Fault.MISDECODED
    if language is None and _has_unmarked_speech(book):
        return Fault.UNMARKED_SPEECH
    if not is_told and _is_outline(book, lines):
        return Fault.OUTLINE
    if language:
        return language
    if _is_bare_dialogue(book, lines):
        return Fault.BARE_DIALOGUE
    return Fault.NO_NARRATION if _is_impersonal(book) else None


def _has_tagged_dialogue(book: Book) -> bool:
    """Tell a story, whatever the shape of its lines, by paragraphs such as `"No," said Ann.`."""
    tagged = (
        paragraph
        for paragraph in book.paragraphs
        if paragraph.quotations
        and ANY_TAG.match(paragraph.narration_around(0)[1].of(book.text).lstrip("\"”’',»」 \r\n"))
        and not is_item(book.text[paragraph.start : paragraph.end])
    )
    least = max(_FEWEST_TAGS, len(book.text) // _MOST_LETTERS_PER_TAG)
    return len(list(islice(tagged, least))) == least


def _is_data_throughout(fault: Fault, lines: list[str]) -> bool:
    return fault is Fault.MARKUP or (fault is Fault.JSON and lines[-1].endswith(("}", "]")))


def _is_outline(book: Book, lines: list[str]) -> bool:
    if len(book.quotations) * _LINES_PER_QUOTATION_IN_AN_OUTLINE >= len(lines):
        return book.has_closing_marks and is_mostly_bullets(lines) and is_outline(lines)
    return is_outline(lines) or (is_mostly_headings(lines) and not _is_in_past_tense(book))


def _middle(text: str, length: int) -> str:
    start = max((len(text) - length) // 2, 0)
    return text[start : start + length]


def _lines(text: str) -> list[str]:
    return [stripped for line in text.splitlines() if (stripped := line.strip())]


# UTF-8's opening quote marks read as Windows-1252, Latin-1 or Mac Roman, once or twice, or lost.
_GARBLED_QUOTE = re.compile(
    r"â€[œ˜]|â\x80[\x9c\x98]|‚Ä[úò]|Ã¢â‚¬[ÅË]|ΓÇ[£ÿ]|ã€Œ|(?<!\S)(?:\ufffd{1,3}|ï¿½|[\x91\x93])[A-Z]"
)
_WORD = re.compile(r"[^\W\d_]+")
_UNREADABLE = re.compile(r"\(cid:\d{1,5}\)|[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_MOST_UNREADABLE = 0.15
# Writing is mostly letters, and words in Latin letters have a vowel and no capital or digit within.
_LEAST_LETTERS = 0.5
_PLAUSIBLE = re.compile(r"(?=.*[aeiouyAEIOUY\xc0-\u024f])(?:[A-Z]?[^A-Z]{0,24}|[A-Z]{1,20})")
_CONSONANTS = re.compile(r"[b-df-hj-np-tv-xz]{5}|q[^u]")
_LEAST_PLAUSIBLE = 0.75
_LATIN_ENDS = "\u024f"
# English has twice this share of its commonest words, and its neighbours well under it.
_LEAST_FUNCTION_WORDS = 0.17
_LEAST_ONLY_ENGLISH = 0.04
_LEAST_FOREIGN = 0.1
# With fewer words, only the words of another language tell; with more, the lack of English ones.
_FEWEST_WORDS, _WORDS_TO_MISS_ENGLISH, _WORDS_TO_MISS_SENTENCES = 12, 40, 200
_MOST_WORDS_PER_SENTENCE = 80

_VERB = "|".join(sorted(WORDS["plain_speech_verbs"]))
_WHO = r"(?:[Ss]?[Hh]e|I|(?:the|his|her|my) [a-z]{1,20}|(?:Mrs?\.? )?[A-Z]\w{1,20})"
# "Come in, she said." or "She said, Come in", but not "She said that it was late".
_DIRECT_TAG = re.compile(
    rf"[^\w\s]\s(?:(?:{_VERB})\s{_WHO}|{_WHO}\s(?:{_VERB}))(?:\s[a-z]{{1,20}}ly)?[.,;]"
    rf"|\b(?:{_VERB})[,:]\s\W{{0,2}}[A-Z]"
)
_FEWEST_TAGS = 3
# Unmarked dialogue has a tag every hundred words or so. Reported speech has them far more rarely.
_MOST_WORDS_PER_TAG = 400
_TAGS_PER_QUOTATION = 3
_TALK = re.compile(
    r"[?!]|, [A-Z]\w{1,20}\."
    r"|\b(?i:you|your|yes|yeah|oh|okay|please|thanks|sorry|let['’]s|don['’]t)\b"
    r"|\b(?:I|[Ww]e)(?:['’](?:m|ll|ve|re)| (?:am|are|will|shall|can|have|need|want|know))\b"
)
_ASKS = re.compile(r"\?|, [A-Z]\w{1,20}[.!]")
_SUBJECT_AND_VERB = re.compile(r"(?:He|She|I|They|(?!It|Th|You|We)[A-Z][a-z]+|The [a-z]+) ([a-z]+)")
_FEWEST_LINES = 5
_LONGEST_MEAN_CAPTION = 100
_LEAST_TALK, _MOST_NARRATED = 0.35, 0.25
# The barest story has a "said Ann" for every few speeches.
_LEAST_NARRATION = 0.02
_LEAST_TELLING = 0.05
# A story has three times this share of pronouns for people, and a licence half of it.
_LEAST_PEOPLE = 0.025


def _is_misdecoded(text: str, quotations: int) -> bool:
    """Tell whether more speeches open with a garbled mark than with a whole one."""
    garbled = len(_GARBLED_QUOTE.findall(text))
    # In "â€œYes,â€\x9d" a piece of the garbage may itself be taken for a quote mark.
    return garbled > 0 and 2 * garbled > quotations


def _share_of_english(text: str) -> float:
    """Return the share of words that are among the commonest of English."""
    words = _WORD.findall(text.lower())
    return sum(word in WORDS["commonest_words"] for word in words) / max(len(words), 1)


def _language_fault(text: str) -> Fault | None:
    """Tell garbage, another language and mere words apart, and all of them from English."""
    solid = "".join(text.split())
    if sum(map(len, _UNREADABLE.findall(solid))) > _MOST_UNREADABLE * len(solid):
        return Fault.GARBAGE
    words = _WORD.findall(text)
    letters = "".join(words)
    if 2 * sum(letter > _LATIN_ENDS for letter in letters) > len(letters):
        return Fault.NOT_ENGLISH
    counts = Counter(map(str.lower, words))

    def share(listed: frozenset[str]) -> float:
        return sum(counts[word] for word in listed) / max(len(words), 1)

    common, foreign = share(WORDS["commonest_words"]), share(WORDS["foreign_words"])
    is_terse = common < _LEAST_FUNCTION_WORDS
    lacks_letters = len(letters) < _LEAST_LETTERS * len(solid)
    if share(WORDS["only_english"]) >= max(_LEAST_ONLY_ENGLISH, foreign):
        return Fault.NO_SENTENCES if is_terse and len(words) >= _WORDS_TO_MISS_SENTENCES else None
    if lacks_letters or (len(words) >= _FEWEST_WORDS and not _are_plausible(words)):
        return Fault.GARBAGE
    if len(words) >= _FEWEST_WORDS and foreign >= _LEAST_FOREIGN and foreign > common:
        return Fault.NOT_ENGLISH
    if len(words) < _WORDS_TO_MISS_ENGLISH or not is_terse:
        return None
    has_sentences = _MOST_WORDS_PER_SENTENCE * sum(map(text.count, ".?!")) >= len(words)
    is_running_text = has_sentences and 2 * sum(word.islower() for word in words) > len(words)
    return Fault.NOT_ENGLISH if is_running_text else Fault.NO_SENTENCES


def _are_plausible(words: Sequence[str]) -> bool:
    plausible = sum(bool(_PLAUSIBLE.fullmatch(w)) and not _CONSONANTS.search(w) for w in words)
    is_spaced_out = 2 * sum(len(word) == 1 for word in words) > len(words)
    return plausible >= _LEAST_PLAUSIBLE * len(words) and not is_spaced_out


def _has_unmarked_speech(book: Book) -> bool:
    """Tell whether speech tags far outnumber the quotations that were found."""
    tags = sum(len(_DIRECT_TAG.findall(book.text, p.start, p.end)) for p in book.paragraphs)
    return (
        tags >= _FEWEST_TAGS
        and tags > _TAGS_PER_QUOTATION * len(book.quotations)
        and tags * _MOST_WORDS_PER_TAG > len(book.tokens)
    )


def _is_bare_dialogue(book: Book, lines: Sequence[str]) -> bool:
    """Tell speeches, in quote marks or not, between which nobody narrates."""
    if len(book.quotations) >= _FEWEST_LINES:
        narration = sum(not token.quoted for token in book.tokens)
        speeches_are_short = len(book.tokens) < _LONGEST_MEAN_CAPTION * len(book.quotations) / 4
        if speeches_are_short and narration < _LEAST_NARRATION * len(book.tokens):
            return True
    if len(lines) < _FEWEST_LINES:  # all of it may be one paragraph
        lines = [sentence for line in lines for sentence in re.split(r"(?<=[.?!…]) ", line)]
    if len(lines) < _FEWEST_LINES or 4 * len(book.quotations) > len(lines):
        return False
    return (
        sum(map(len, lines)) < _LONGEST_MEAN_CAPTION * len(lines)
        and 2 * sum(line.endswith(tuple(".?!…")) for line in lines) > len(lines)
        and any(_ASKS.search(line) for line in lines)
        and sum(_TALK.search(line) is not None for line in lines) >= _LEAST_TALK * len(lines)
        and sum(map(_narrates, lines)) < _MOST_NARRATED * len(lines)
    )


def _narrates(line: str) -> bool:
    opening = _SUBJECT_AND_VERB.match(line)
    return opening is not None and _is_past_tense(opening[1]) and not _TALK.search(line)


def _is_past_tense(word: str) -> bool:
    return word.endswith("ed") or (
        word in WORDS["irregular_verbs"] and word not in WORDS["present_auxiliaries"]
    )


def _is_in_past_tense(book: Book) -> bool:
    """Tell the tense of most stories from that of nearly every outline."""
    past = sum(_is_past_tense(token.lower) for token in book.tokens)
    return past > _LEAST_TELLING * len(book.tokens)


def _is_impersonal(book: Book) -> bool:
    """Tell a long text in which nobody acts or speaks, whatever names and quote marks it has."""
    counts = Counter(token.lower for token in book.tokens)
    return (
        len(book.tokens) >= _WORDS_TO_MISS_SENTENCES
        and sum(counts[word] for word in WORDS["narrated_pronouns"])
        < _LEAST_PEOPLE * len(book.tokens)
        and counts["you"] < _LEAST_TELLING * len(book.tokens)
        and not _is_in_past_tense(book)
        and not _DIRECT_TAG.search(book.text)
    )


def tells_a_story(book: Book) -> bool:
    """Tell narration, in which someone does something, from a notice or a manual."""
    narrated = sum(token.lower in WORDS["narrated_pronouns"] for token in book.tokens)
    return narrated > _LEAST_TELLING * len(book.tokens) or _is_in_past_tense(book)
