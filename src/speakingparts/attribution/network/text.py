"""A book as a list of tokens, with its names, verbs and sentences marked."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from speakingparts.attribution.annotators.annotations import Annotations
from speakingparts.characters.corrections import Correction
from speakingparts.characters.first_names import is_first_name, load_dictionary
from speakingparts.language.lexicon import WORDS
from speakingparts.language.spans import Span, count_before
from speakingparts.language.tokens import Token
from speakingparts.language.words import (
    NOUNS,
    STAGE_ROLES,
    TITLES,
    PersonName,
    is_role,
    parse_name,
    tidy_name,
    words_of,
)
from speakingparts.readers.novel.book import Book

_BEFORE_VOCATIVES = WORDS["before_addresses"] - {"your", "young", "big"}


def in_any_tense(past: frozenset[str]) -> frozenset[str]:
    """Add the present of regular verbs. Some of the forms are no words, which does no harm.

    >>> {"sighs", "muse", "nods"} <= in_any_tense(frozenset({"sighed", "mused", "nodded"}))
    True
    """
    regular = [word for word in past if word.endswith("ed")]
    stems = {word[:-cut] for word in regular for cut in (1, 2)}
    stems |= {word[:-3] for word in regular if word[-4:-3] == word[-3]}
    return past.union(stems, (f"{stem}s" for stem in stems))


SPEECH_VERBS = in_any_tense(WORDS["speech_verbs"] | WORDS["further_speech_verbs"])
SPEECH_VERBS |= {"tell", "cry", "reply"}
_PEOPLE = WORDS["further_roles"].union(WORDS["stage_roles"], WORDS["creatures"], STAGE_ROLES)
# Scripts have these as cues, but in prose they are things, or no nouns.
_NOBODY = WORDS["devices"] | {"all", "both", "together", "date", "answering", "model", "extra"}
VAGUE_NOUNS = WORDS["vague_nouns"].union(NOUNS) - WORDS["occupations_with_gender"]
_FUNCTION_WORDS = WORDS["not_names_in_prose"] | WORDS["sentence_openers"]
# Their capital never makes them a name.
_NEVER_NAMES = (
    (_FUNCTION_WORDS | WORDS["empty_words"]) - WORDS["peoples"] - WORDS["not_first_names"]
)


@cache
def is_someone(noun: str) -> bool:
    """Tell a noun for a person or a creature, such as "miner" or "owls"."""
    if noun in _NOBODY:
        return False
    return is_role(noun) or noun.removesuffix("s") in _PEOPLE or noun.endswith(("oman", "sman"))


@dataclass(frozen=True, slots=True)
class NameUse:
    """A name in the text: its tokens, and its parts."""

    first: int
    stop: int
    parts: PersonName
    written: str


def parts_of(written: str) -> PersonName:
    """Split a name, and leave out the small words of a surname, which come and go.

    >>> parts_of("Mrs. van der Meer")
    PersonName(titles=('mrs',), words=('meer',))
    """
    name = parse_name(written)
    starts_with_first_name = not name.titles and written[:1].isupper() and len(name.words) == 2
    if starts_with_first_name and is_first_name(name.words[0]):  # Della Hale
        return name
    kept = [word for word in name.words[:-1] if word not in WORDS["surname_particles"]]
    return PersonName(name.titles, (*kept, *name.words[-1:]))


class MarkedText:
    """Positions here are indices of tokens.

    Attributes:
        verbs: The tokens that are verbs.
        sentence: The number of each token's sentence.
        paragraph_starts: Each paragraph's first token, and the end of the last.
        names: Each use of a name, by its first token.
        links: For a pronoun or a second name, the first token of the name that it stands for.
    """

    def __init__(self, book: Book, annotations: Annotations, known: Sequence[Correction]) -> None:
        self.book = book
        self.tokens: Sequence[Token] = book.tokens
        self.verbs = {self.index(span.start) for span in annotations.verbs}
        self.sentence = list(accumulate(token.opens for token in self.tokens))
        starts = (self.index(paragraph.start) for paragraph in book.paragraphs)
        self.paragraph_starts = [*starts, len(self.tokens)]
        annotated = list(filter(None, map(self.indices, annotations.names)))
        mended = _mend_names(self.tokens, annotated, self.verbs)
        self.names = {span.start: self._name(span.start, span.stop) for span in mended}
        self.links = self._links(annotations, annotated)
        self._add_listed(known)
        after_names = (name.stop for name in self.names.values())
        self.verbs.update(index for index in after_names if is_present_verb(self.tokens, index))

    def index(self, offset: int) -> int:
        """Return the first token at or after an offset."""
        return count_before(self.tokens, offset)

    def indices(self, span: Span) -> range:
        """Return the tokens that start within a span of characters."""
        return range(self.index(span.start), self.index(span.end))

    def paragraph_of(self, index: int) -> int:
        return bisect_right(self.paragraph_starts, index) - 1

    def word(self, index: int) -> str:
        return self.tokens[index].lower if 0 <= index < len(self.tokens) else ""

    def gap_before(self, index: int) -> str:
        """Return the punctuation between a token and the one before."""
        if not 0 < index < len(self.tokens):
            return "."
        return self.book.text[self.tokens[index - 1].end : self.tokens[index].start].strip()

    def is_vocative(self, first: int, stop: int) -> bool:
        """Tell whether words in speech are set off as a form of address: "Come, my dear Ann."."""
        while self.tokens[first].joined and self.word(first - 1) in _BEFORE_VOCATIVES:
            first -= 1
        ends = stop == len(self.tokens) or not self.tokens[stop].joined
        return (
            self.tokens[first].quoted
            and not self.tokens[first].joined
            and ends
            and not self.tokens[stop - 1].possessive
        )

    def names_addressed(self, indices: range) -> list[NameUse]:
        """Return the names with which a speech addresses someone."""
        names = (self.names[index] for index in indices if index in self.names)
        return [name for name in names if self.is_vocative(name.first, name.stop)]

    def forms_of_address(self, indices: range) -> Iterator[str]:
        """Yield the words such as "sir" and "my dear" with which a speech addresses someone."""
        for index in indices:
            word = self.tokens[index].lower
            could_address = word in NOUNS or word in WORDS["addresses_in_prose"]
            if could_address and self.is_vocative(index, index + 1):
                yield word

    def _links(self, annotations: Annotations, annotated: Sequence[range]) -> dict[int, int]:
        """Keep the annotator's links, but not across a narrated name that it did not see."""
        start_of = {
            i: name.first for name in self.names.values() for i in range(name.first, name.stop)
        }
        moved = {span.start: start_of.get(span[-1], span.start) for span in annotated}
        seen = set(moved.values())
        unseen = [i for i in self.names if i not in seen and not self.tokens[i].quoted]
        pairs = ((self.index(one.start), self.index(name.start)) for one, name in annotations.links)
        return {
            mention: moved.get(name, name)
            for mention, name in pairs
            if bisect_left(unseen, mention) == bisect_left(unseen, name)
        }

    def _name(self, first: int, stop: int) -> NameUse:
        written = Span(self.tokens[first].start, self.tokens[stop - 1].end).of(self.book.text)
        return NameUse(first, stop, parts=parts_of(written), written=tidy_name(written))

    def _add_listed(self, known: Sequence[Correction]) -> None:
        """Mark the user's aliases that the annotator missed, such as "the Doctor"."""
        aliases: dict[str, set[tuple[str, ...]]] = {}
        for words in (tuple(words_of(name)) for row in known for name in row.names):
            if words and (words[0] in WORDS["articles"] or words[0] not in WORDS["determiners"]):
                aliases.setdefault(words[0], set()).add(words)
        if not aliases:
            return
        taken = {index for name in self.names.values() for index in range(name.first, name.stop)}
        for index, token in enumerate(self.tokens):
            for words in sorted(aliases.get(token.lower, ()), key=len, reverse=True):
                places = range(index, index + len(words))
                if tuple(map(self.word, places)) != words or not taken.isdisjoint(places):
                    continue
                is_proper = token.capitalised and (len(words) > 1 or not token.opens)
                is_narrated_description = words[0] == "the" and not token.quoted
                if is_proper or is_narrated_description:
                    has_article = words[0] in WORDS["articles"] and len(words) > 1
                    first = index + 1 if has_article else index
                    self.names[first] = self._name(first, places.stop)
                    taken.update(places)
        self.names = dict(sorted(self.names.items()))


_INTRODUCTIONS = (
    ("my", "name", "is"),
    ("my", "name"),  # "My name's Ann": a token leaves out its 's
    ("my", "name", "was"),
    ("call", "me"),
    ("calls", "me"),
    ("am", "called"),
    ("i'm", "called"),
)
# In tokens: an action beat is a short sentence beside a speech.
_BEAT_REACH = 20
# One use in so many may follow "the" or "in". With more, the word is a thing or a place.
_USES_PER_THING_USE = 4


def _mend_names(tokens: Sequence[Token], names: Sequence[range], verbs: set[int]) -> list[range]:
    """Return the names in the order of the text."""
    inside = {token.lower for token in tokens if token.capitalised and not token.opens}
    alone = {tokens[name.start].lower for name in names if len(name) == 1}
    trimmed = [_without_opener(tokens, name, inside, alone) for name in names]
    found = list(_with_particles(tokens))
    taken = {index for name in found for index in name}
    found += [name for name in trimmed if taken.isdisjoint(name)]
    taken.update(index for name in names for index in name)
    found += _missed(tokens, taken, verbs, inside, alone)
    return sorted(found, key=lambda name: name.start)


def is_introduced(tokens: Sequence[Token], first: int) -> bool:
    """Tell whether a name follows words such as "My name is"."""
    before = tuple(token.lower for token in tokens[max(first - 3, 0) : first])
    return tokens[first].joined and any(before[-len(words) :] == words for words in _INTRODUCTIONS)


def names_herself(text: MarkedText, first: int) -> bool:
    """Tell the name in "Call me Ann" or "I am Ann"."""
    name = text.names[first]
    follows_i_am = text.word(first - 1) == "i'm" or (
        text.word(first - 2) == "i" and text.word(first - 1) == "am"
    )
    is_own = text.tokens[first].joined and not text.tokens[name.stop - 1].possessive
    return is_own and (follows_i_am or is_introduced(text.tokens, first))


def is_present_verb(tokens: Sequence[Token], index: int) -> bool:
    """Tell whether the word after a subject is a verb such as "nudges"."""
    if index >= len(tokens) or tokens[index - 1].possessive:
        return False
    token = tokens[index]
    has_ending = token.lower.endswith("s") and not token.lower.endswith(("ss", "us", "is"))
    is_plain = token.joined and not token.capitalised and not token.quoted
    return has_ending and is_plain and token.lower not in _FUNCTION_WORDS


def _without_opener(
    tokens: Sequence[Token], name: range, inside: set[str], alone: set[str]
) -> range:
    """Drop the "Tonight" of "Tonight Harriet", which has a capital only for its place."""
    word = tokens[name.start].lower
    if len(name) == 1 or not tokens[name.start].opens or word in TITLES or word in inside:
        return name
    second = tokens[name.start + 1].lower
    is_nobodys = len(word) > 1 and word not in alone and not load_dictionary().births(word).total
    if (word in WORDS["sentence_openers"] and not is_first_name(word)) or (
        is_nobodys and second in alone
    ):
        return name[1:]
    return name


def _with_particles(tokens: Sequence[Token]) -> Iterator[range]:
    """Yield names such as "Mrs. van der Meer", which has two small words in a row."""
    for index in range(len(tokens) - 3):
        if tokens[index + 1].lower in WORDS["surname_particles"] and tokens[index].capitalised:
            first, _, particle, last = tokens[index : index + 4]
            is_joined = all(token.joined for token in tokens[index + 1 : index + 4])
            starts_name = first.lower in TITLES or is_first_name(first.lower)
            ends_name = particle.lower in WORDS["surname_particles"] and last.capitalised
            if is_joined and starts_name and ends_name:
                yield range(index, index + 4)


def _missed(
    tokens: Sequence[Token], taken: set[int], verbs: set[int], inside: set[str], known: set[str]
) -> Iterator[range]:
    """Yield the uses of names that only their use shows: they speak, act or are called.

    A name that is also a word, such as Hope, counts at the start of a sentence only where it acts.
    """
    ordinary = {token.lower for token in tokens if not token.capitalised}.union(_FUNCTION_WORDS)
    uses: dict[str, list[range]] = defaultdict(list)
    for run in _capitalised_runs(tokens, taken, ordinary):
        uses[tokens[run.start].lower].append(run)
    for word, runs in uses.items():
        before = [tokens[run.start - 1].lower for run in runs if tokens[run.start].joined]
        as_thing = sum(
            one in WORDS["articles"] or one in WORDS["place_prepositions"] for one in before
        )
        beats = [run for run in runs if _opens_beat(tokens, run, verbs)]
        speaks = any(_is_in_tag(tokens, run) for run in runs)
        if word in ordinary:
            acts = speaks or word in known or (bool(beats) and word in inside)
        else:
            is_proper = word in inside or load_dictionary().births(word).total > 0
            is_called = any(_is_called(tokens, run) or is_apposed(tokens, run) for run in runs)
            acts = speaks or is_called or len(beats) >= (1 if is_proper else 2)
        is_person = acts and _USES_PER_THING_USE * as_thing <= len(runs)
        if is_person or any(is_introduced(tokens, run.start) for run in runs):
            yield from (
                run for run in runs if word not in ordinary or _is_meant(tokens, run, verbs)
            )


def _capitalised_runs(
    tokens: Sequence[Token], taken: set[int], ordinary: set[str]
) -> Iterator[range]:
    def could_be_name(index: int) -> bool:
        token = tokens[index]
        if not token.capitalised or index in taken or token.lower in _NEVER_NAMES:
            return False
        is_adverb = token.lower.endswith("ly") and token.opens and not is_first_name(token.lower)
        return not (is_adverb or "'" in token.lower[2:] or is_role(token.lower))

    stop = 0
    for start in filter(could_be_name, range(len(tokens))):
        if start < stop:
            continue
        stop = start + 1
        stands_alone = tokens[start].opens and tokens[start].lower in ordinary
        while stop < len(tokens) and tokens[stop].joined and could_be_name(stop):
            if tokens[stop - 1].possessive or stands_alone:
                break
            stop += 1
        after = tokens[stop : stop + 1]
        if not any(t.joined and t.capitalised and t.lower in WORDS["place_words"] for t in after):
            yield range(start, stop)


def _is_in_tag(tokens: Sequence[Token], run: range) -> bool:
    """Tell `"No," Hope says` and `"No," says Hope`."""
    if run.start < 2 or tokens[run.start].quoted or tokens[run.stop - 1].possessive:
        return False
    before, after = tokens[run.start - 1], tokens[run.stop : run.stop + 1]
    if before.quoted:
        return any(t.joined and t.lower in WORDS["plain_speech_verbs"] for t in after)
    return (
        tokens[run.start - 2].quoted and tokens[run.start].joined and before.lower in SPEECH_VERBS
    )


def _is_called(tokens: Sequence[Token], run: range) -> bool:
    """Tell the name in "Thank you, Zorbel." from the last of a list."""
    first, before = tokens[run.start], tokens[run.start - 1]
    ends = all(token.opens or not token.quoted for token in tokens[run.stop : run.stop + 1])
    is_set_off = first.quoted and not (first.joined or first.opens or before.capitalised)
    return is_set_off and ends and first.start - before.end == len(", ")


def is_apposed(tokens: Sequence[Token], run: range) -> bool:
    """Tell the name in "your mother Zorbel," from that in "the man Zorbel sent"."""
    if run.start < 2 or not tokens[run.start].joined or tokens[run.stop - 1].possessive:
        return False
    determiner, noun = tokens[run.start - 2 : run.start]
    ends = not any(token.joined for token in tokens[run.stop : run.stop + 1])
    return ends and determiner.lower in WORDS["determiners"] | {"your"} and is_someone(noun.lower)


def _is_meant(tokens: Sequence[Token], run: range, verbs: set[int]) -> bool:
    """Tell whether a word is the name here, and has its capital not only for its place."""
    first = tokens[run.start]
    if not first.opens:
        return not (first.joined and tokens[run.start - 1].lower in ("the", "a", "in"))
    does = run.stop in verbs or is_present_verb(tokens, run.stop)
    return first.possessive or (does and not first.quoted)


def _opens_beat(tokens: Sequence[Token], run: range, verbs: set[int]) -> bool:
    """Tell whether the words are the subject of a narrated sentence beside a speech."""
    first = tokens[run.start]
    if first.quoted or not first.opens or tokens[run.stop - 1].possessive:
        return False
    verb = run.stop
    if verb < len(tokens) and tokens[verb].lower in WORDS["before_verbs"] and verb not in verbs:
        verb += 1
    does = verb in verbs and tokens[verb].joined and tokens[verb].lower not in ("is", "was", "were")
    around = tokens[max(run.start - 1, 0) : run.stop + _BEAT_REACH]
    return (does or is_present_verb(tokens, verb)) and any(token.quoted for token in around)
