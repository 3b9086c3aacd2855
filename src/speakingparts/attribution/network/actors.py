"""Who acts in each narrated sentence, and whom its "he" or "she" means.

Recent fiction shows a speaker by an action beat more often than by a tag: `Ann shrugs. "No."`
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from speakingparts.attribution.network.roster import NOBODY, Roster
from speakingparts.attribution.network.tags import SubjectKind, Tag, skip_adverbs
from speakingparts.attribution.network.text import VAGUE_NOUNS, MarkedText, in_any_tense, is_someone
from speakingparts.language.lexicon import WORDS
from speakingparts.model import Gender

# How strongly a mention draws a later pronoun, against the subject of a sentence.
_AS_OBJECT, _AS_ADDRESSED = 0.35, 0.15
# A pronoun looks back over so many mentions.
_MOST_REMEMBERED = 60
# Someone of unknown gender fits either pronoun, but less well than one who is known to.
_FIT_OF_UNKNOWN = 0.4
_MOST_AS_PRONOUN = 0.6
# In characters. A line so short that ends in a letter is no sentence of the story.
_LONGEST_HEADING = 60
# A smaller share of a pronoun is not handed on to the next.
_LEAST_SHARE = 0.05

_OWNING = WORDS["determiners"] | {"your"}
_MEETING = in_any_tense(WORDS["meeting_verbs"])
_TURNING = in_any_tense(WORDS["turning_verbs"])


class Actor(NamedTuple):
    """The subject of a sentence or of a tag.

    Attributes:
        subject: Its words.
        shares: How likely it is to mean each character, by their index in the roster.
        support: From 0 to 1, how near and how prominent the likeliest one's last mentions are.
    """

    subject: Tag
    shares: dict[int, float]
    support: float = 1.0


class _Remembered(NamedTuple):
    step: int
    who: int
    weight: float


def find_actors(text: MarkedText, subjects: Sequence[Tag], roster: Roster) -> list[Actor]:
    """Resolve the subjects in order. A pronoun that is resolved draws the next one in its turn."""
    subject_at = {subject.first: subject for subject in subjects}
    recent: deque[_Remembered] = deque(maxlen=_MOST_REMEMBERED)
    actors, step, last_sentence = [], 0, -1
    for first in sorted({*subject_at, *roster.mentions}):
        who, subject = roster.who_is_at(first), subject_at.get(first)
        if text.tokens[first].quoted:
            if text.is_vocative(first, roster.mentions[first].stop):
                recent.append(_Remembered(step, who, _AS_ADDRESSED))
            continue
        step += text.sentence[first] != last_sentence
        last_sentence = text.sentence[first]
        if subject is None:
            recent.append(_Remembered(step, who, _AS_OBJECT))
            continue
        if subject.subject is SubjectKind.NARRATOR:
            who = roster.narrator_at(first)
        if subject.subject is SubjectKind.PRONOUN:
            actor = _resolved(subject, recent, step, roster)
        elif subject.noun in VAGUE_NOUNS and text.word(first) == "the" and who != NOBODY:
            # "The girl" may take up a name, as "she" does.
            others = _resolved(subject, (one for one in recent if one.who != who), step, roster)
            share = min(others.support, _MOST_AS_PRONOUN)
            shares = {other: share * part for other, part in others.shares.items()}
            actor = Actor(subject, shares | {who: 1 - share})
        else:
            actor = Actor(subject, {} if who == NOBODY else {who: 1.0})
        actors.append(actor)
        recent.extend(_Remembered(step, *share) for share in actor.shares.items())
    return actors


def _resolved(pronoun: Tag, recent: Iterable[_Remembered], step: int, roster: Roster) -> Actor:
    pull: dict[int, float] = defaultdict(float)
    narrator = roster.narrator_at(pronoun.first)
    is_any = pronoun.is_description and pronoun.gender is Gender.UNKNOWN
    fits = tuple(Gender) if is_any else (pronoun.gender, Gender.UNKNOWN)
    for then, who, weight in recent:
        gender = roster.genders[who]
        if who != narrator and gender in fits:
            fit = 1 if gender is pronoun.gender else _FIT_OF_UNKNOWN
            pull[who] += fit * weight / max(step - then, 1) ** 2
    total = sum(pull.values())
    shares = {who: one / total for who, one in pull.items() if one > _LEAST_SHARE * total}
    return Actor(pronoun, shares, support=min(max(pull.values(), default=0), 1))


def those_in_scenes(text: MarkedText, roster: Roster) -> Iterator[int]:
    """Yield whoever the text shows to be there: they act, narrate, are addressed or are met."""
    yield from (who for _, who in roster.narrators)
    for first, (who, stop) in roster.mentions.items():
        if text.tokens[first].quoted:
            if _is_called(text, first, stop) or _is_presented(text, first):
                yield who
        elif _acts(text, roster, stop) or _is_met(text, first, stop):
            paragraph = text.book.paragraphs[text.paragraph_of(first)]
            is_heading = paragraph.end - paragraph.start < _LONGEST_HEADING
            if not (is_heading and text.book.text[paragraph.end - 1].isalpha()):
                yield who


def _is_called(text: MarkedText, first: int, stop: int) -> bool:
    """Tell "Come in, Ann" from "my friend, Ann" and from "Who wrote it? Ann."."""
    is_described = text.word(first - 2) in _OWNING and is_someone(text.word(first - 1))
    follows_comma = text.gap_before(first) == "," and not is_described
    opens_speech = not text.tokens[first - 1].quoted and text.gap_before(stop) == ","
    return text.is_vocative(first, stop) and (follows_comma or opens_speech)


def _is_presented(text: MarkedText, first: int) -> bool:
    """Tell "This is Ann" and "This is my aunt Ann"."""
    start = next((first - n for n in (2, 1) if text.word(first - n) in _OWNING), first)
    words = text.word(start - 2), text.word(start - 1)
    return words == ("this", "is") and not text.tokens[first].possessive


def _acts(text: MarkedText, roster: Roster, stop: int) -> bool:
    """Tell "Ann rose" and "Ann and Tom were waiting" from "Ann was dead" and "Ann had said"."""
    if text.tokens[stop - 1].possessive:
        return text.word(stop) in WORDS["voices"] or text.word(stop) in WORDS["own_things"]
    if text.word(stop) == "and" and stop + 1 in roster.mentions:
        stop = roster.mentions[stop + 1].stop
    if text.gap_before(stop):
        return False
    verb = stop if text.word(stop) == "had" else skip_adverbs(text, stop)
    word, after = text.word(verb), text.word(skip_adverbs(text, verb + 1))
    if word in ("was", "were", "is", "are"):
        return after.endswith("ing") or after in WORDS["locatives"]
    is_plural_verb = word in _TURNING or word in _MEETING
    return (verb in text.verbs or is_plural_verb) and word not in WORDS["verbs_of_report"]


def _is_met(text: MarkedText, first: int, stop: int) -> bool:
    """Tell "Tom hugged Ann" and "Tom smiled at Ann" from "Tom quoted Ann" and "Tom had met Ann"."""
    if text.tokens[stop - 1].possessive or not text.tokens[first].joined:
        return False
    is_towards = text.word(first - 1) in WORDS["towards"]
    verb = first - 2 if is_towards else first - 1
    return text.word(verb) in (_TURNING if is_towards else _MEETING) and (
        text.word(verb - 1) not in ("had", "never", "once")
    )
