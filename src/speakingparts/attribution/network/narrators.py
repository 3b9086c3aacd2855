"""Who "I" is, which may change from one chapter or part to the next."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from speakingparts.attribution.network.roster import NOBODY, Referent, Roster
from speakingparts.attribution.network.tags import SubjectKind, Utterance
from speakingparts.attribution.network.text import MarkedText, names_herself
from speakingparts.characters.corrections import Correction
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import words_of
from speakingparts.model import Character

# In characters.
_LONGEST_BYLINE = 140
_LONGEST_HEADINGS = 400
# In words.
_LONGEST_NAME = 4
# In tokens. A byline with less than this after it heads a part, whose first chapter follows.
_SHORTEST_SECTION = 40
# A book that heads its chapters with their narrators starts to do so after a prologue at most.
_TOKENS_OF_A_PROLOGUE, _SHARE_OF_A_PROLOGUE = 5000, 0.15
_NUMBER = re.compile(r"\d+|[ivxl]+")
_SENTENCE_WORDS = frozenset({"i", "me", "my", "he", "she", "it", "we", "was", "is", "had"})

NARRATOR = "Narrator"
# With a smaller share of the tags, "I said" comes from a letter or a tale within the story.
_LEAST_NARRATOR_TAGS = 0.02
# Of the narrated words. An author who only comments on the story says "I" far less often.
_LEAST_FIRST_PERSON = 0.015
# Evidence that someone narrates, in units of being addressed once beside a line of the narrator's.
_BYLINE, _NAMES_HERSELF, _NARRATED, _TAGGED = 20.0, 20.0, -1.0, -2.0
# A narrator who has a name is called by it beside one line in ten or so.
_LINE_WITHOUT_NAME = 0.04
# What it takes to believe that the narrator has changed: little if the last one is now told of in
# the third person, and otherwise more than the chance forms of address in a chapter.
_CHANGE_IF_TOLD_OF, _CHANGE = 4.0, 15.0
# Only so many people are tried as narrators, which keeps the work linear.
_MOST_NARRATORS = 30


def find_bylines(text: MarkedText, roster: Roster) -> dict[int, int]:
    """Return the first token of each section, and whom its heading names, or `NOBODY`.

    A section starts at each chapter or scene break, and at each paragraph that is a byline.
    Late in a book that has had none, a bare name is a signature, a cue or a chapter's subject.
    """
    people = {
        tuple(words_of(name)): who
        for who, character in enumerate(roster.characters)
        for name in character.names
        if character.named
    }
    source = text.book.text
    bylines: dict[int, int] = {}
    scene, last_end, last_start = 0, 0, 0
    prologue = max(_TOKENS_OF_A_PROLOGUE, _SHARE_OF_A_PROLOGUE * len(text.tokens))
    has_bylines = False
    for paragraph in text.book.paragraphs:
        lines = []
        if not paragraph.quotations and paragraph.end - paragraph.start <= _LONGEST_BYLINE:
            line = source[paragraph.start : paragraph.end]
            could_be_signature = source[last_end - 1] == "," or not line[-1].isalnum()
            is_told = not WORDS["telling_words"].isdisjoint(words_of(line))
            if paragraph.scene != scene or is_told or not could_be_signature:
                lines.append(line)
        if paragraph.scene != scene:
            headings = source[max(last_end, paragraph.start - _LONGEST_HEADINGS) : paragraph.start]
            lines += reversed(headings.splitlines())
        first = text.index(paragraph.start)
        named = (_named_in(line, people, has_bylines or first < prologue) for line in lines)
        who = next((one for one in named if one != NOBODY), NOBODY)
        if who != NOBODY or paragraph.scene != scene:
            heads_part = bylines.get(last_start, NOBODY) != NOBODY
            if who != NOBODY or not heads_part or first - last_start >= _SHORTEST_SECTION:
                bylines[first], last_start = who, first
        scene, last_end = paragraph.scene, paragraph.end
        has_bylines = has_bylines or who != NOBODY
    return bylines


def _named_in(line: str, people: Mapping[tuple[str, ...], int], may_be_bare: bool) -> int:
    if line.lstrip().startswith(">"):  # a quoted message's greeting or signature
        return NOBODY
    words = [
        word.removesuffix("'s")
        for word in words_of(line)
        if word not in WORDS["numbering_words"] and not _NUMBER.fullmatch(word)
    ]
    if may_be_bare and tuple(words) in people and not line.rstrip().endswith(("?", "!")):
        return people[tuple(words)]
    if WORDS["telling_words"].isdisjoint(words) or not _SENTENCE_WORDS.isdisjoint(words):
        return NOBODY
    has_verb = any(
        word.endswith(("ed", "told")) for word in WORDS["telling_words"].intersection(words)
    )
    if has_verb and "by" not in words and "'s" not in line.lower().replace("’", "'"):
        return NOBODY  # "Ann continued:" is a speech tag
    for first in range(len(words)):
        for stop in range(min(first + _LONGEST_NAME, len(words)), first, -1):
            if (name := tuple(words[first:stop])) in people:
                return people[name]
    return NOBODY


@dataclass
class _Section:
    """A stretch with one narrator, from its first token on, and the evidence for each person."""

    first: int
    evidence: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    has_first_person: bool = False


def add_narrators(
    text: MarkedText, utterances: Sequence[Utterance], roster: Roster, known: Sequence[Correction]
) -> None:
    """Make each narrated "I" and "me" a mention of whoever narrates there."""
    selves = [i for i, t in enumerate(text.tokens) if t.lower in ("i", "me") and not t.quoted]
    if not _is_in_first_person(text, utterances, selves):
        return
    sections = _weigh_sections(text, utterances, roster, selves)
    listed = [row.name for row in known if any("narr" in name.lower() for name in row.names)]
    given = [who for who, character in enumerate(roster.characters) if character.name in listed]
    narrators = given[:1] * len(sections) or _likeliest_narrators(sections)
    if NOBODY in narrators:
        unnamed = roster.add(Character(listed[0] if listed else NARRATOR, named=False))
        narrators = [unnamed if who == NOBODY else who for who in narrators]
    roster.narrators = [(s.first, who) for s, who in zip(sections, narrators, strict=True)]
    for index in selves:
        roster.mentions[index] = Referent(roster.narrator_at(index), stop=index + 1)


def _is_in_first_person(
    text: MarkedText, utterances: Sequence[Utterance], selves: Sequence[int]
) -> bool:
    tags = [utterance.tag for utterance in utterances if utterance.tag]
    own = sum(tag.subject is SubjectKind.NARRATOR for tag in tags)
    narrated = sum(not token.quoted for token in text.tokens)
    has_own_tags = own >= max(1, _LEAST_NARRATOR_TAGS * len(tags))
    return has_own_tags or len(selves) >= max(2, _LEAST_FIRST_PERSON * narrated)


def _weigh_sections(
    text: MarkedText, utterances: Sequence[Utterance], roster: Roster, selves: Sequence[int]
) -> list[_Section]:
    """Return the sections that have an "I", with what each shows about who that is."""
    bylines = find_bylines(text, roster)
    sections = [_Section(first) for first in bylines]
    starts = list(bylines)

    def at(token: int) -> _Section:
        return sections[max(bisect_right(starts, token) - 1, 0)]

    tags = (u.tag for u in utterances if u.tag and u.tag.name)
    speaking = {(at(tag.first).first, roster.who_is_at(tag.first)) for tag in tags}
    for first, who in bylines.items():
        if (first, who) not in speaking:  # or else the chapter is about them
            at(first).evidence[who] += _BYLINE
    for index in selves:
        at(index).has_first_person = True
    weights = [
        (first, mention.who, _NAMES_HERSELF if names_herself(text, first) else _NARRATED)
        for first, mention in roster.mentions.items()
        if not text.tokens[first].quoted and not _is_set_off(text, first, mention.stop)
    ]
    for row, utterance in enumerate(utterances):
        if utterance.tag and utterance.tag.name:
            weights.append((utterance.tag.first, roster.who_is_at(utterance.tag.first), _TAGGED))
        elif _is_narrators(text, utterance):
            weights += _names_around(row, text, utterances, roster)
            weights.append((utterance.speech.start, NOBODY, _LINE_WITHOUT_NAME))
    for section in sections:
        section.evidence[NOBODY] = 0
    for token, who, weight in weights:
        at(token).evidence[who] += weight
    return [section for section in sections if section.has_first_person]


def _is_set_off(text: MarkedText, first: int, stop: int) -> bool:
    """Tell "I, Ann, saw it" and "Take care, Ann", in which narrators speak of themselves."""
    is_possessive = text.tokens[stop - 1].possessive
    return not (text.tokens[first].joined or is_possessive) and bool(text.gap_before(stop))


def _is_narrators(text: MarkedText, utterance: Utterance) -> bool:
    """Tell a line with "I said", or with an action beat such as "I shrug"."""
    if utterance.tag:
        return utterance.tag.subject is SubjectKind.NARRATOR
    paragraph = text.book.paragraphs[utterance.paragraph]
    after = text.index(utterance.quotations[0].end)
    beats = [i for i in (text.index(paragraph.start), after) if i < text.index(paragraph.end)]
    return any(text.word(i) == "i" and not text.tokens[i].quoted for i in beats)


def _names_around(
    row: int, text: MarkedText, utterances: Sequence[Utterance], roster: Roster
) -> list[tuple[int, int, float]]:
    """Weigh for whoever is addressed beside a line of the narrator's, and against in it."""
    weights = []
    for neighbour in range(max(row - 1, 0), min(row + 2, len(utterances))):
        for span in utterances[neighbour].quotations:
            for first in text.indices(span):
                if not (mention := roster.mentions.get(first)):
                    continue
                if text.is_vocative(first, mention.stop):
                    weights.append((first, mention.who, -1.0 if neighbour == row else 1.0))
                elif neighbour == row and names_herself(text, first):
                    weights.append((first, mention.who, _NAMES_HERSELF / 6))  # it may be a lie
    return weights


def _likeliest_narrators(sections: Sequence[_Section]) -> list[int]:
    """Choose the narrators with the most evidence in all, less a cost for each change (Viterbi)."""
    support: dict[int, float] = defaultdict(float)
    for section in sections:
        for who, weight in section.evidence.items():
            if weight > 0 and who != NOBODY:
                support[who] += weight
    people = [NOBODY, *sorted(support, key=lambda who: -support[who])[:_MOST_NARRATORS]]
    totals = dict.fromkeys(people, 0.0)
    came_from = []
    for section in sections:
        leaving = {
            who: total - (_CHANGE_IF_TOLD_OF if section.evidence[who] <= _TAGGED else _CHANGE)
            for who, total in totals.items()
        }
        leader = max(leaving, key=leaving.__getitem__)
        by_change = leaving[leader]
        came_from.append({who: who if totals[who] >= by_change else leader for who in people})
        totals = {who: max(totals[who], by_change) + section.evidence[who] for who in people}
    narrators = [max(totals, key=totals.__getitem__)]
    for earlier in reversed(came_from[1:]):
        narrators.append(earlier[narrators[-1]])
    return narrators[::-1]
