"""The subject of a speech tag: a name, a pronoun or a description."""

from dataclasses import dataclass
from enum import Enum, auto

from speakingparts.attribution.network.text import MarkedText
from speakingparts.characters.names.parts import PersonName
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import NOUNS, TITLES, is_role
from speakingparts.model import Gender

_PRONOUNS = {"he": Gender.MALE, "she": Gender.FEMALE, "it": Gender.UNKNOWN, "they": Gender.UNKNOWN}
_NOT_POSSESSIVE = ("the", "a", "an", "another", "one")
# In tokens.
LONGEST_DESCRIPTION = 4


class SubjectKind(Enum):
    """How a tag refers to the speaker."""

    NAME = auto()
    PRONOUN = auto()
    NARRATOR = auto()
    DESCRIPTION = auto()  # "the cook"
    RELATION = auto()  # "her mother"


@dataclass(frozen=True, slots=True)
class Tag:
    """The words that report a speech: a subject, in the tokens `first` to `stop`, and a verb.

    A tag `leads` if it comes before the speech.
    """

    subject: SubjectKind
    first: int
    stop: int
    gender: Gender = Gender.UNKNOWN
    name: PersonName | None = None
    verb: str = ""
    leads: bool = False

    @property
    def is_description(self) -> bool:
        return self.subject in (SubjectKind.DESCRIPTION, SubjectKind.RELATION)

    def differs_from(self, other: "Tag") -> bool:
        genders = {self.gender, other.gender} - {Gender.UNKNOWN}
        if len(genders) > 1:
            return True
        if self.name and other.name and set(self.name.words).isdisjoint(other.name.words):
            return True
        return (self.subject is SubjectKind.NARRATOR) != (other.subject is SubjectKind.NARRATOR)


def skip_adverbs(text: MarkedText, index: int) -> int:
    """Return the first token from here on that is no word such as "then" or "softly"."""
    while index not in text.names and (
        text.word(index) in WORDS["before_verbs"]
        or (text.word(index).endswith("ly") and not text.tokens[index].capitalised)
    ):
        index += 1
    return index


def subject_at(
    text: MarkedText, first: int, narration: range, verb: str = "", leads: bool = False
) -> Tag | None:
    """Return the tag whose subject starts at a token, if one does."""
    if first not in narration:
        return None
    word = text.word(first)
    if word == "i":
        return Tag(SubjectKind.NARRATOR, first, first + 1, verb=verb, leads=leads)
    if word in _PRONOUNS:
        return Tag(
            SubjectKind.PRONOUN, first, first + 1, gender=_PRONOUNS[word], verb=verb, leads=leads
        )
    if (word, text.word(first + 1), text.word(first + 2)) == ("the", "voice", "of"):
        return subject_at(text, first + 3, narration, verb, leads)
    is_owned = word in WORDS["determiners"] and word not in _NOT_POSSESSIVE
    index = first + 1 if word in WORDS["determiners"] else first
    head = None
    while (
        index in narration
        and index - first <= LONGEST_DESCRIPTION
        and (index == first or text.tokens[index].joined)
    ):
        if name := text.names.get(index):
            if not text.tokens[name.stop - 1].possessive or text.word(name.stop) == "voice":
                return Tag(
                    SubjectKind.NAME,
                    first=index,
                    stop=name.stop,
                    gender=name.parts.title_gender,
                    name=name.parts,
                    verb=verb,
                    leads=leads,
                )
            is_owned, index = True, name.stop
        elif _ends_phrase(text, index, head):
            break
        else:
            head, index = index, index + 1
    if head is None or not (is_owned or word in WORDS["determiners"] or is_role(text.word(head))):
        return None
    gender = NOUNS.get(text.word(head)) or TITLES.get(text.word(head), Gender.UNKNOWN)
    kind = SubjectKind.RELATION if is_owned else SubjectKind.DESCRIPTION
    return Tag(kind, first=first, stop=head + 1, gender=gender, verb=verb, leads=leads)


def _ends_phrase(text: MarkedText, index: int, head: int | None) -> bool:
    word = text.word(index)
    if is_role(word) or head is None:
        return word in WORDS["short_prepositions"] or word in WORDS["speech_verbs"]
    return (
        is_role(text.word(head))
        or index in text.verbs
        or word in WORDS["not_names_in_prose"]
        or word in WORDS["before_verbs"]
        or word.endswith(("ly", "ing"))
    )
