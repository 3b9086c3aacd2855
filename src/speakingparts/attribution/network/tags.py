"""Speech tags, and the utterances that they divide the quotations into."""

from dataclasses import dataclass, field
from enum import Enum, auto

from speakingparts.attribution.network.text import MarkedText
from speakingparts.language.lexicon import WORDS
from speakingparts.language.spans import Span
from speakingparts.language.words import NOUNS, PRONOUNS, TITLES, PersonName, is_role
from speakingparts.model import Gender
from speakingparts.readers.novel.book import Paragraph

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


_PARTICLES = ("in", "on", "out", "up", "forth", "back")  # "put in Ann", "cried out Tom"


def tag_above(text: MarkedText, above: Paragraph, paragraph: Paragraph) -> Tag | None:
    """Read a tag that ends the paragraph before: `Then Ann said:`."""
    opens_with_speech = paragraph.quotations[0].start - paragraph.start <= 2
    if not opens_with_speech or text.book.text[above.end - 1] not in ":,-—":
        return None
    start = above.quotations[-1].end if above.quotations else above.start
    narration = range(text.index(start), text.index(above.end))
    return leading_tag(text, narration, opens_paragraph=True) if narration else None


def leading_tag(text: MarkedText, narration: range, opens_paragraph: bool) -> Tag | None:
    """Read `Ann looked at Tom, and said, "..."`: the subject of the last speech verb."""
    last = narration[-1]
    if text.gap_before(last + 1)[:1] in ".!?":
        return None
    first = next((i for i in reversed(narration) if text.tokens[i].opens), narration.start)
    if first == narration.start and not opens_paragraph and not text.tokens[first].capitalised:
        return None  # the tag of the quotation before
    words = range(first, last + 1)
    verb = next(
        (
            i
            for i in reversed(words)
            if text.word(i) in WORDS["speech_verbs"] or text.word(i) in WORDS["leading_verbs"]
        ),
        None,
    )
    if verb is None:
        return None
    return _subject_of(text, verb, first)


def _subject_of(text: MarkedText, verb: int, first: int) -> Tag | None:
    """Return the subject just before a verb, or else the last one of a main clause."""
    subjects = [
        tag
        for i in range(first, verb)
        if text.word(i - 1) not in WORDS["short_prepositions"] or not text.tokens[i].joined
        if i in text.names or text.word(i) in ("he", "she", "i") or _opens_clause(text, i, first)
        if (tag := subject_at(text, i, range(first, verb), text.word(verb), leads=True))
    ]

    acting = [tag for tag in subjects if _verb_of(text, tag, verb) is not None]
    if acting and _verb_of(text, acting[-1], verb) == verb:
        return acting[-1]
    main = [
        tag
        for tag in subjects
        if text.word(tag.first - 1) not in WORDS["subordinators"]
        or not text.tokens[tag.first].joined
        if not tag.is_description or tag.first == first or is_role(text.word(tag.stop - 1))
    ]
    sure = [
        tag
        for tag in main
        if _verb_of(text, tag, verb) is not None
        or (
            tag.name
            and text.word(tag.first - 1) in WORDS["conjunctions"]
            and text.gap_before(tag.stop)
        )
    ]
    return sure[-1] if sure else next(iter(main or subjects), None)


def _verb_of(text: MarkedText, subject: Tag, speech_verb: int) -> int | None:
    """Return the verb that follows a subject with no comma between them."""
    after = skip_adverbs(text, subject.stop)
    is_verb = after == speech_verb or after in text.verbs
    return after if is_verb and text.tokens[subject.stop].joined else None


def _opens_clause(text: MarkedText, index: int, sentence_start: int) -> bool:
    if index == sentence_start:
        return True
    could_be_subject = index in text.names or text.word(index) in ("the", "his", "her", "he", "she")
    follows_break = not text.tokens[index].joined or text.word(index - 1) in WORDS["conjunctions"]
    return could_be_subject and follows_break


@dataclass(slots=True)
class Utterance:
    """Quotations with one speaker: those of a paragraph, and of the next if the speech goes on."""

    paragraph: int
    last_paragraph: int
    quotations: list[Span] = field(default_factory=list)
    tag: Tag | None = None


def find_utterances(text: MarkedText) -> list[Utterance]:
    """Return the book's utterances in order."""
    utterances: list[Utterance] = []
    goes_on = False
    for number, paragraph in enumerate(text.book.paragraphs):
        for index, quotation in enumerate(paragraph.quotations):
            tag = _tag_of(text, paragraph, index)
            if tag is None and index == 0 and number > 0:
                tag = tag_above(text, text.book.paragraphs[number - 1], paragraph)
            continues = index > 0 or (goes_on and quotation.start - paragraph.start <= 2)
            earlier = utterances[-1].tag if continues else None
            if not continues or (tag and earlier and tag.differs_from(earlier)):
                utterances.append(Utterance(paragraph=number, last_paragraph=number))
            current = utterances[-1]
            current.quotations.append(quotation)
            current.last_paragraph = number
            if tag and (not current.tag or (tag.name and not current.tag.name)):
                current.tag = tag
        last = paragraph.quotations[-1:]
        goes_on = bool(last) and last[0].end == paragraph.end and text.book.has_closing_marks
    return utterances


def _tag_of(text: MarkedText, paragraph: Paragraph, index: int) -> Tag | None:
    before, after = (
        range(text.index(span.start), text.index(span.end))
        for span in paragraph.narration_around(index)
    )
    ending = text.book.text[paragraph.quotations[index].end - 1]
    if after and (tag := _following(text, after, ending)):
        return tag
    return leading_tag(text, before, opens_paragraph=index == 0) if before else None


def _following(text: MarkedText, narration: range, ending: str) -> Tag | None:
    """Read `said Ann` or `Ann said`. After a comma any verb will do: `Ann smiled`."""
    start = narration.start
    in_sentence = ending == "," or not text.tokens[start].capitalised

    def reports(index: int) -> bool:
        word = text.word(index)
        listed = word in WORDS["speech_verbs"] or (word, text.word(index + 1)) == ("went", "on")
        return index in narration and (listed or (in_sentence and index in text.verbs))

    if text.word(start) in WORDS["conjunctions"] - WORDS["before_verbs"]:
        return None  # `"Yes," while Tom edged away` says nothing of Tom
    if text.word(start) in ("was", "came") and (owner := _owner_of_words(text, narration[1:])):
        return owner
    verb = skip_adverbs(text, start)
    if reports(verb) and not text.tokens[verb].capitalised:
        after_verb = verb + 2 if text.word(verb + 1) in _PARTICLES else verb + 1
        return subject_at(text, skip_adverbs(text, after_verb), narration, text.word(verb))
    subject = subject_at(text, start, narration)
    if subject and (reports(verb := skip_adverbs(text, subject.stop)) or ending == ","):
        leads_to_next = (
            ending == "."
            and text.sentence[start] == text.sentence[narration[-1]]
            and text.gap_before(narration.stop)[:1] in ",:"
        )
        return None if leads_to_next else subject_at(text, start, narration, text.word(verb))
    return None


def _owner_of_words(text: MarkedText, narration: range) -> Tag | None:
    """Read `Ann's answer` or `her only reply`."""
    words = narration[: LONGEST_DESCRIPTION + 1]
    if WORDS["speech_nouns"].isdisjoint(map(text.word, words)):
        return None
    first = words.start
    if (name := text.names.get(first)) and text.tokens[name.stop - 1].possessive:
        gender = name.parts.title_gender
        return Tag(SubjectKind.NAME, first, name.stop, gender=gender, name=name.parts)
    if text.word(first) == "my":
        return Tag(SubjectKind.NARRATOR, first, first + 1)
    gender = PRONOUNS.get(text.word(first), Gender.UNKNOWN)
    return Tag(SubjectKind.PRONOUN, first, first + 1, gender=gender)
