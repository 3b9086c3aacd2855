"""What the review page says, in a writer's words: of genders, corrections, faults and drafts."""

import re
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice

from speakingparts.bechdel.exchange import listed
from speakingparts.bechdel.results import Tally
from speakingparts.characters.first_names import NameDictionary
from speakingparts.characters.gender.log_odds import weigh
from speakingparts.model import Character, Gender, Work
from speakingparts.model.characters import Clue, ClueKind, GenderSource
from speakingparts.model.outcomes import Outcome
from speakingparts.model.turns import ElementKind
from speakingparts.report.verdict_view import Headline, headline_of
from speakingparts.review.reading import Reading

PERSON = {
    Gender.FEMALE: "woman",
    Gender.MALE: "man",
    Gender.NONBINARY: "non-binary",
    Gender.UNKNOWN: "not known",
}
PEOPLE = {
    Gender.FEMALE: "Women",
    Gender.MALE: "Men",
    Gender.NONBINARY: "Non-binary people",
    Gender.UNKNOWN: "Gender not known",
}
_GIVEN_BY = {
    GenderSource.EDIT: "A correction says so.",
    GenderSource.TABLE: "Your table of characters says so.",
    GenderSource.FILE: "The file states it.",
    GenderSource.CAST_LIST: "The cast list gives it.",
}
_CLUES_SAY = {
    "the text says {}": (ClueKind.PRONOUN, ClueKind.DIRECTION),
    "others say {}": (ClueKind.SPOKEN_OF, ClueKind.PERHAPS_SPOKEN_OF),
    "others call them {}": (
        *(ClueKind.CALLED, ClueKind.PERHAPS_CALLED, ClueKind.CALLED_BY_NAME),
        *(ClueKind.SIR, ClueKind.SPOKEN_TITLE, ClueKind.FULL_NAME),
    ),
    "they call themselves {}": (ClueKind.SELF,),
}
_CLUE_SAYS = {kind: words for words, kinds in _CLUES_SAY.items() for kind in kinds}
_REASONS_TOLD, _WORDS_OF_A_REASON = 2, 2
# Below this confidence, a gender is called a guess.
_SURE = 0.9
# Nobody can give an option or edit a config from the page.
_FOR_THE_TERMINAL = re.compile(
    r"--(?:kind|characters|edits|config|cast|films|folders|metadata|method)\b"
    r"|the method `|our extra `"
)
_NAMES_A_DRAFT = re.compile(r"\b(?:draft|revis(?:ed|ions?)|shooting script)\b", re.IGNORECASE)
_LINES_OF_A_TITLE_PAGE, _LONGEST_NAME_OF_A_DRAFT, _LETTERS_OF_A_FINGERPRINT = 12, 80, 6


def headline(reading: Reading) -> Headline:
    """Say whether a work passes, or how many episodes of a file do."""
    if not reading.is_series:
        return headline_of(reading.verdict)
    return headline_of_many(Tally.of(one.verdict for one in reading.result.episodes), "episodes")


def headline_of_many(tally: Tally, nouns: str) -> Headline:
    """Say how many pass."""
    short = f"{tally.passes} of {tally.total} {nouns} pass"
    doubt = f", with {tally.doubtful} in doubt" if tally.doubtful else ""
    return Headline(f"{short} the Bechdel test{doubt}", f"{short}{doubt}", "mixed")


def why_gender(character: Character, dictionary: NameDictionary | None) -> str:
    """Say what decided a gender: the weightiest of the reasons that point to it."""
    if character.gender_from in _GIVEN_BY:
        return _GIVEN_BY[character.gender_from]
    if not character.is_person:
        return "We took this for a crowd or a thing, and not for a person."
    if character.gender is Gender.UNKNOWN:
        return "Neither the name nor the text settles it."
    reasons = sorted(_reasons(character, dictionary), reverse=True) if dictionary else []
    told = ", and ".join(islice(dict.fromkeys(why for _, why in reasons), _REASONS_TOLD))
    told = told or "the form of the name suggests it"
    doubt = " It is a guess." if (character.confidence or 1) < _SURE else ""
    return f"{told[0].upper()}{told[1:]}.{doubt}"


def _reasons(character: Character, dictionary: NameDictionary) -> Iterator[tuple[float, str]]:
    sign = 1 if character.gender is Gender.FEMALE else -1

    def weight(clues: Sequence[Clue]) -> float:
        return sign * sum(x for x, _ in weigh(replace(character, clues=tuple(clues)), dictionary))

    # A clue without a gender, such as the use of a name as a surname, bears on the name.
    of_name = [clue for clue in character.clues if clue.gender is Gender.UNKNOWN]
    if (by_name := weight(of_name)) > 0:
        yield by_name, f"the name is usually a {PERSON[character.gender]}’s"
    alike = defaultdict(list)
    for clue in sorted(character.clues, key=lambda clue: -clue.count):
        if clue.gender is character.gender:
            alike[_CLUE_SAYS.get(clue.kind, "they are described as {}")].append(clue)
    for words, clues in alike.items():
        said = islice(dict.fromkeys(f"“{clue.word}”" for clue in clues), _WORDS_OF_A_REASON)
        times = sum(clue.count for clue in clues)
        told = words.format(" or ".join(said)) + (f" {times} times" if times > 1 else " once")
        where = " in other episodes" if all(clue.elsewhere for clue in clues) else ""
        yield weight([*of_name, *clues]) - by_name, told + where


def undo_steps(outcomes: Sequence[Outcome]) -> list[list[Outcome]]:
    """Return the corrections that are undone together, the latest first."""
    return [list(step) for _, step in groupby(outcomes, key=lambda one: one.undo_step)][::-1]


def correction_in_words(outcomes: Sequence[Outcome], reading: Reading) -> str:
    """Tell one answer. If it is about lines, say where they are and who speaks them."""
    told = " ".join(outcome.description for outcome in outcomes)
    ids = {turn for outcome in outcomes for turn in outcome.turns}
    turns = [turn for turn in reading.whole.turns if turn.id in ids] if ids else []
    if not turns:
        return told
    speakers = list(dict.fromkeys(turn.speaker for turn in turns if turn.speaker))
    where = f"episode {turns[0].episode}, " if reading.episodes else ""
    where += turns[0].place.where + (f", {listed(speakers)}" if len(speakers) > 1 else "")
    return f"{where[0].upper()}{where[1:]}: {told}"


def for_the_page(message: str) -> str:
    """Leave out the remedies that need a terminal, and quote what the terminal has in backticks.

    >>> for_the_page("No speech. Write it as `Name: words`, or give another --kind. Give --edits.")
    'No speech. Write it as “Name: words”.'
    """
    sentences = []
    for sentence in re.split(r"(?<=\.) (?=[A-Z`])", message):
        clauses = re.split(r", (?:or|and) ", sentence)
        if not _FOR_THE_TERMINAL.search(sentence):
            sentences.append(sentence)
        elif kept := [one.rstrip(".") for one in clauses if not _FOR_THE_TERMINAL.search(one)]:
            sentences.append(f"{kept[0][:1].upper()}{', or '.join(kept)[1:]}.")
    return re.sub(r"`([^`]+)`", r"“\1”", " ".join(sentences))


def which_draft(work: Work, saved: float) -> str:
    """Tell a draft from others: by its title page, its date, its length and its fingerprint."""
    front = (one for one in work.unspoken if one.kind is ElementKind.OTHER and not one.before)
    titled = [
        f"“{one.text}”"
        for one in islice(front, _LINES_OF_A_TITLE_PAGE)
        if len(one.text) <= _LONGEST_NAME_OF_A_DRAFT and _NAMES_A_DRAFT.search(one.text)
    ]
    words = sum(len(turn.text.split()) for turn in work.turns)
    facts = [
        *titled[:1],
        f"saved {day(saved)} at {time.strftime('%H:%M', time.localtime(saved))}" if saved else "",
        f"{words:,} spoken words",
        f"fingerprint {work.checksum[:_LETTERS_OF_A_FINGERPRINT]}" if work.checksum else "",
    ]
    return ", ".join(filter(None, facts))


def day(seconds: float) -> str:
    """Write a moment as a date, such as 3 May 2026."""
    return time.strftime("%d %B %Y", time.localtime(seconds)).lstrip("0")


def percent(share: float) -> str:
    """Round a share, but never to nothing.

    >>> percent(0.314), percent(0.001), percent(0)
    ('31%', '<1%', '0%')
    """
    return "<1%" if 0 < share < 0.005 else f"{share:.0%}"


def around(text: str, words: Sequence[str]) -> list[str]:
    """Split a text so that every second part is one of these words."""
    if not words:
        return [text]
    longest_first = sorted(set(words), key=len, reverse=True)
    return re.split(rf"\b({'|'.join(map(re.escape, longest_first))})\b", text)
