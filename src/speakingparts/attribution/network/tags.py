"""Speech tags, the utterances that they divide quotations into, and the narration's subjects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from speakingparts.attribution.network.text import (
    SPEECH_VERBS,
    MarkedText,
    is_present_verb,
    is_someone,
)
from speakingparts.language.lexicon import WORDS
from speakingparts.language.spans import Span
from speakingparts.language.words import NOUNS, PRONOUNS, STAGE_ROLES, TITLES, PersonName, is_role
from speakingparts.model import Gender
from speakingparts.readers.novel.book import Paragraph

_PRONOUNS = {"he": Gender.MALE, "she": Gender.FEMALE, "it": Gender.UNKNOWN, "they": Gender.UNKNOWN}
_NO_NOUNS = (WORDS["empty_words"] | WORDS["irregular_verbs"] | WORDS["abbreviations"]) - {"one"}
_SUBJECTS = ("he", "she", "i")
_UNKNOWN = Gender.UNKNOWN
# In tokens.
_LONGEST_DESCRIPTION = 4
_LATEST_SUBJECT = 20


class SubjectKind(Enum):
    """How a tag refers to the speaker."""

    NAME = auto()
    PRONOUN = auto()
    NARRATOR = auto()
    DESCRIPTION = auto()  # "the cook"
    RELATION = auto()  # "her mother"


_OWNERS = dict.fromkeys(("his", "her", "its", "their"), SubjectKind.PRONOUN) | dict.fromkeys(
    ("my", "our"), SubjectKind.NARRATOR
)


@dataclass(frozen=True, slots=True)
class Tag:
    """The words that report a speech: a subject, in the tokens `first` to `stop`, and a verb.

    A tag `leads` if it comes before the speech. `noun` is the last word of a name, or the head
    of a description. The subject of an action beat is a tag without a verb.
    """

    subject: SubjectKind
    first: int
    stop: int
    gender: Gender = Gender.UNKNOWN
    name: PersonName | None = None
    verb: str = ""
    leads: bool = False
    noun: str = ""

    @property
    def is_description(self) -> bool:
        return self.subject in (SubjectKind.DESCRIPTION, SubjectKind.RELATION)

    def differs_from(self, other: "Tag") -> bool:
        """Tell whether a later tag in the paragraph may well be someone else's."""
        genders = {self.gender, other.gender} - {Gender.UNKNOWN}
        if len(genders) > 1:
            return True
        if self.name and other.name:
            return set(self.name.words).isdisjoint(other.name.words)
        if (self.subject is SubjectKind.NARRATOR) != (other.subject is SubjectKind.NARRATOR):
            return True
        both_report = self.verb in SPEECH_VERBS and other.verb in SPEECH_VERBS
        return both_report and self.subject is not SubjectKind.PRONOUN and self.noun != other.noun


def skip_adverbs(text: MarkedText, index: int) -> int:
    """Return the first token from here on that is no word such as "then" or "softly"."""
    while index not in text.names and (
        text.word(index) in WORDS["before_verbs"]
        or (text.word(index).endswith("ly") and not text.tokens[index].capitalised)
    ):
        index += 1
    return index


def _subject_at(
    text: MarkedText, first: int, narration: range, verb: str = "", leads: bool = False
) -> Tag | None:
    """Return the tag whose subject starts at a token, if one does."""
    subject = _phrase_at(text, first, narration, verb in SPEECH_VERBS)
    return subject and replace(subject, verb=verb, leads=leads)


def _phrase_at(text: MarkedText, first: int, narration: range, speaks: bool) -> Tag | None:
    """Read a subject. "Her voice" and "Ann's eyes" stand for their owner."""
    if first not in narration:
        return None
    word = text.word(first).partition("'")[0]
    if word == "i":
        return Tag(SubjectKind.NARRATOR, first, first + 1)
    if word in _PRONOUNS:
        return Tag(SubjectKind.PRONOUN, first, first + 1, gender=_PRONOUNS[word])
    for words in (("the", "voice", "of"), ("one", "of")):
        if word == words[0] and tuple(map(text.word, range(first, first + len(words)))) == words:
            return _phrase_at(text, first + len(words), narration, speaks)
    return _noun_phrase_at(text, first, narration, speaks)


def _noun_phrase_at(text: MarkedText, first: int, narration: range, speaks: bool) -> Tag | None:
    word = text.word(first)
    owner = _OWNERS.get(word) and Tag(_OWNERS[word], first, first + 1, PRONOUNS.get(word, _UNKNOWN))
    index = first + 1 if word in WORDS["determiners"] else first
    head = None
    while (
        index in narration
        and index - first <= _LONGEST_DESCRIPTION
        and (index == first or text.tokens[index].joined)
    ):
        if name := text.names.get(index):
            parts = name.parts
            owner = Tag(
                SubjectKind.NAME, index, name.stop, parts.title_gender, parts, noun=parts.words[-1]
            )
            if not text.tokens[name.stop - 1].possessive:
                return owner
            head, index = None, name.stop
        elif _ends_phrase(text, index, head):
            break
        elif text.tokens[index].possessive and is_someone(text.word(index)):
            owner = _described(text, first, index, is_owned=owner is not None)
            head, index = None, index + 1
        else:
            head, index = index, index + 1
    noun = "" if head is None else text.word(head)
    if owner and (head is None or noun in WORDS["voices"] or not (speaks or is_someone(noun))):
        return owner
    if head is None or noun in _NO_NOUNS:
        return None
    stands_bare = (is_role(noun) or noun in STAGE_ROLES) and is_someone(noun)  # "Gran came in"
    if not (owner or word in WORDS["determiners"] or stands_bare):
        return None
    return _described(text, first, head, is_owned=owner is not None)


def _described(text: MarkedText, first: int, head: int, is_owned: bool) -> Tag:
    noun = text.word(head)
    gender = NOUNS.get(noun) or STAGE_ROLES.get(noun) or TITLES.get(noun, _UNKNOWN)
    kind = SubjectKind.RELATION if is_owned else SubjectKind.DESCRIPTION
    return Tag(kind, first, head + 1, gender, noun=noun)


def _ends_phrase(text: MarkedText, index: int, head: int | None) -> bool:
    word = text.word(index)
    if head is None:
        return word in WORDS["short_prepositions"] or word in WORDS["plain_speech_verbs"]
    if is_someone(word):
        return is_someone(text.word(head)) and is_present_verb(text.tokens, index)
    return (
        is_someone(text.word(head))
        or index in text.verbs
        or word in SPEECH_VERBS
        or word in WORDS["not_names_in_prose"]
        or word in WORDS["before_verbs"]
        or word.endswith(("ly", "ing"))
        or is_present_verb(text.tokens, index)
    )


_PARTICLES = ("in", "on", "out", "up", "forth", "back")  # "put in Ann", "cried out Tom"


def _tag_above(text: MarkedText, above: Paragraph, paragraph: Paragraph) -> Tag | None:
    """Read a tag that ends the paragraph before: `Then Ann said:`."""
    opens_with_speech = paragraph.quotations[0].start - paragraph.start <= 2
    if not opens_with_speech or text.book.text[above.end - 1] not in ":,-—":
        return None
    start = above.quotations[-1].end if above.quotations else above.start
    narration = text.indices(Span(start, above.end))
    return _leading_tag(text, narration, opens_paragraph=True) if narration else None


def _leading_tag(text: MarkedText, narration: range, opens_paragraph: bool) -> Tag | None:
    """Read `Ann looked at Tom, and said, "..."`: the subject of the last speech verb."""
    last = narration[-1]
    if text.gap_before(last + 1)[:1] in ".!?":
        return None
    first = next((i for i in reversed(narration) if text.tokens[i].opens), narration.start)
    starts_anew = opens_paragraph or text.tokens[first].capitalised or text.word(first) == "and"
    if first == narration.start and not starts_anew:
        return None  # the tag of the quotation before
    for index in reversed(range(first, last + 1)):
        if text.word(index) in WORDS["leading_verbs"] or _is_speech_verb(text, index):
            return _subject_of(text, index, first)
    return None


def _is_speech_verb(text: MarkedText, index: int) -> bool:
    """A form in the present, such as "notes", is a verb only after its subject."""
    word = text.word(index)
    if word in WORDS["speech_verbs"] or word in WORDS["further_speech_verbs"]:
        return True
    return word in SPEECH_VERBS and (index in text.verbs or text.word(index - 1) in _SUBJECTS)


def _subject_of(text: MarkedText, verb: int, first: int) -> Tag | None:
    """Return the subject just before a verb, or else the last one of a main clause."""
    subjects = [
        tag
        for i in range(first, verb)
        if text.word(i - 1) not in WORDS["short_prepositions"] or not text.tokens[i].joined
        if i in text.names or text.word(i) in _SUBJECTS or _opens_clause(text, i, first)
        if (tag := _subject_at(text, i, range(first, verb), text.word(verb), leads=True))
        if not tag.is_description or is_someone(tag.noun) or _verb_of(text, tag, verb) == verb
    ]

    acting = [tag for tag in subjects if _verb_of(text, tag, verb) is not None]
    if acting and _verb_of(text, acting[-1], verb) == verb:
        return acting[-1]
    main = [
        tag
        for tag in subjects
        if text.word(tag.first - 1) not in WORDS["subordinators"]
        or not text.tokens[tag.first].joined
        if not tag.is_description or tag.first == first or is_someone(tag.noun)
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
    """Quotations with one speaker: those of a paragraph, and of the next if the speech goes on.

    `speech` has the tokens from the first quotation to the last, with any narration between them.
    """

    paragraph: int
    last_paragraph: int
    speech: range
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
                tag = _tag_above(text, text.book.paragraphs[number - 1], paragraph)
            continues = index > 0 or (goes_on and quotation.start - paragraph.start <= 2)
            earlier = utterances[-1].tag if continues else None
            is_next = index > 0 and _stands_apart(text, paragraph.quotations[index - 1], quotation)
            quoted = text.indices(quotation)
            if not continues or is_next or (tag and earlier and tag.differs_from(earlier)):
                utterances.append(Utterance(paragraph=number, last_paragraph=number, speech=quoted))
            current = utterances[-1]
            current.quotations.append(quotation)
            current.last_paragraph = number
            current.speech = range(current.speech.start, quoted.stop)
            if tag and (not current.tag or (tag.name and not current.tag.name)):
                current.tag = tag
        last = paragraph.quotations[-1:]
        goes_on = bool(last) and last[0].end == paragraph.end and text.book.has_closing_marks
    return utterances


def _stands_apart(text: MarkedText, before: Span, quotation: Span) -> bool:
    """Tell a quotation that follows another with no words between, or after a stop and a dash."""
    first = text.index(quotation.start)
    return text.index(before.end) == first or text.gap_before(first).startswith((".--", ".—"))


def _tag_of(text: MarkedText, paragraph: Paragraph, index: int) -> Tag | None:
    before, after = map(text.indices, paragraph.narration_around(index))
    ending = text.book.text[paragraph.quotations[index].end - 1]
    following = _following(text, after, ending) if after else None
    leading = _leading_tag(text, before, opens_paragraph=index == 0) if before else None
    # After `Ann said, "No."`, the words "Tom cried" are a sentence of their own.
    return leading if leading and (ending == "." or not following) else following


def _following(text: MarkedText, narration: range, ending: str) -> Tag | None:
    """Read `said Ann` or `Ann said`. After a comma any verb will do: `Ann smiled`."""
    start = narration.start
    in_sentence = ending == "," or not text.tokens[start].capitalised

    def reports(index: int) -> bool:
        word = text.word(index)
        listed = word in SPEECH_VERBS or (word, text.word(index + 1)) == ("went", "on")
        return index in narration and (listed or (in_sentence and index in text.verbs))

    if text.word(start) in WORDS["conjunctions"] - WORDS["before_verbs"]:
        return None  # `"Yes," while Tom edged away` says nothing of Tom
    if text.word(start) in ("was", "came", "is", "comes") and text.word(start + 1) == "the":
        return None  # `"Yes," was the answer`
    verb = skip_adverbs(text, start)
    is_inverted = not text.tokens[verb].capitalised if verb in narration else False
    if reports(verb) and (is_inverted or text.word(verb) in WORDS["plain_speech_verbs"]):
        after_verb = verb + 2 if text.word(verb + 1) in _PARTICLES else verb + 1
        tag = _subject_at(text, skip_adverbs(text, after_verb), narration, text.word(verb))
        is_object = tag and tag.is_description and tag.verb not in SPEECH_VERBS
        return None if tag and is_object and not is_someone(tag.noun) else tag
    subject = _subject_at(text, start, narration)
    if subject is None:
        return None
    verb = skip_adverbs(text, subject.stop + (text.word(subject.stop) in WORDS["voices"]))
    if (
        subject.is_description
        and not is_someone(subject.noun)
        and text.word(verb) not in SPEECH_VERBS
    ):
        return None
    if reports(verb) or ending == ",":
        leads_to_next = (
            ending == "."
            and text.sentence[start] == text.sentence[narration[-1]]
            and text.gap_before(narration.stop)[:1] in ",:"
        )
        return None if leads_to_next else _subject_at(text, start, narration, text.word(verb))
    return None


def find_subjects(text: MarkedText, utterances: Sequence[Utterance]) -> list[Tag]:
    """Return the tags, and whoever else is the subject of a narrated sentence, in order."""
    tags = {u.tag.first: u.tag for u in utterances if u.tag}
    speaking = {tag.noun for tag in tags.values()}
    found = (_main_subject(text, sentence, speaking) for sentence in _narrated_sentences(text))
    subjects = {subject.first: subject for subject in found if subject} | tags
    return [subjects[first] for first in sorted(subjects)]


def _narrated_sentences(text: MarkedText) -> Iterator[range]:
    start = None
    for index, token in enumerate(text.tokens):
        if start is not None and (token.quoted or token.opens):
            yield range(start, index)
            start = None
        if start is None and not token.quoted:
            start = index
    if start is not None:
        yield range(start, len(text.tokens))


def _main_subject(text: MarkedText, sentence: range, speaking: set[str]) -> Tag | None:
    """Return the first person to open a main clause, or else a subordinate one."""
    subordinate = None
    for index in sentence[:_LATEST_SUBJECT]:
        word, before = text.word(index), text.word(index - 1)
        is_joined = text.tokens[index].joined and index > sentence.start
        acts = index in text.names and text.names[index].stop in text.verbs
        follows_opener = before in WORDS["conjunctions"] or before in WORDS["sentence_openers"]
        if is_joined and not (acts or follows_opener or word in _SUBJECTS):
            continue
        subject = _phrase_at(text, index, sentence, speaks=False)
        if subject is None or (
            subject.subject is SubjectKind.PRONOUN and subject.gender is _UNKNOWN
        ):
            continue
        if subject.is_description and not (is_someone(subject.noun) or subject.noun in speaking):
            continue
        if not is_joined or before not in (*WORDS["subordinators"], "after", "before"):
            return subject
        subordinate = subordinate or subject
    return subordinate
