"""The annotator that needs no download: capitals, word lists and the book's own statistics."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from speakingparts.attribution.annotators.annotations import Annotations, Link
from speakingparts.characters.first_names import is_first_name, load_dictionary
from speakingparts.language.lexicon import WORDS
from speakingparts.language.spans import Span, covering
from speakingparts.language.tokens import Token
from speakingparts.language.words import NOUNS, PRONOUNS, TITLES, PersonName, is_role, parse_name
from speakingparts.model import Gender
from speakingparts.readers.novel.book import Book


def annotate(book: Book) -> Annotations:
    """Find names, verbs and pronoun links by rule."""
    tokens = book.tokens
    names = _find_names(tokens)
    return Annotations(
        words=[Span(token.start, token.end) for token in tokens],
        names=names,
        verbs=[Span(token.start, token.end) for token in tokens if _is_verb(token)],
        links=link_pronouns(book, names),
    )


def _is_verb(token: Token) -> bool:
    word = token.lower
    listed = word in WORDS["speech_verbs"] or word in WORDS["irregular_verbs"]
    return listed or (len(word) > 4 and word.endswith("ed") and not token.capitalised)


# The registers hold a few bearers of almost any word; a real first name has many more.
_LEAST_BIRTHS = 1000
# A word whose capital may be the sentence's has to be a common name.
_COMMON_BIRTHS = 20_000
# People are sometimes looked "at" or believed "in", but far less often than places.
_MOST_PLACE_USES = 0.3


def _find_names(tokens: Sequence[Token]) -> list[Span]:
    """Return every occurrence of the names that the book uses for people."""
    uses: dict[PersonName, list[range]] = defaultdict(list)
    for run in _capitalised_runs(tokens):
        uses[parse_name(" ".join(tokens[i].lower for i in run))].append(run)

    speakers = {name for name, runs in uses.items() if any(_speaks(tokens, run) for run in runs)}
    possible = {name for name, runs in uses.items() if not _is_thing(name, runs, tokens)}
    sure = speakers | {
        name for name in possible if name.titles or _is_first_name(name, uses[name], tokens)
    }
    sure = {n for n in sure if n.titles or n in speakers or not is_role(n.words[-1])}
    known_words = {word for name in sure for word in name.words}
    people = sure | {
        name for name in possible if name.words[-1] in known_words and not is_role(name.words[-1])
    }
    runs = (run for name in people for run in uses[name])
    return sorted(Span(tokens[run[0]].start, tokens[run[-1]].end) for run in runs)


def _capitalised_runs(tokens: Sequence[Token]) -> Iterator[range]:
    ordinary = _ordinary_words(tokens)
    inside = {token.lower for token in tokens if token.capitalised and not token.opens}
    start = None
    for index, token in enumerate([*tokens, None]):
        if start is not None and not (token and _continues(tokens, index)):
            has_article = tokens[start].joined and tokens[start - 1].lower == "the"
            if tokens[index - 1].lower not in TITLES or index - start > 1 or has_article:
                yield range(start, index)
            start = None
        if start is not None or not token or not token.capitalised:
            continue
        by_position_only = token.opens and (token.lower in ordinary or _only_opens(token, inside))
        could_start = token.lower in TITLES or not by_position_only
        if could_start and token.lower not in WORDS["not_names_in_prose"]:
            start = index


def _only_opens(token: Token, inside: set[str]) -> bool:
    """Tell an adverb such as "Presently", which a short text may never have in lower case."""
    looks_ordinary = token.lower.endswith(("ly", "while", "ence", "'ll"))
    return looks_ordinary and token.lower not in inside and not is_first_name(token.lower)


def _ordinary_words(tokens: Sequence[Token]) -> set[str]:
    """Return the words that are more often in lower case than capitalised within a sentence."""
    lower = Counter(token.lower for token in tokens if not token.capitalised)
    capital = Counter(token.lower for token in tokens if token.capitalised and not token.opens)
    return {word for word, count in lower.items() if count > capital[word]}


def _continues(tokens: Sequence[Token], index: int) -> bool:
    token, before = tokens[index], tokens[index - 1]
    if not token.joined or before.possessive or token.lower in WORDS["not_names_in_prose"]:
        return False
    if token.lower in TITLES and before.lower not in TITLES:
        after = tokens[index + 1 : index + 2]
        return token.capitalised and not (after and after[0].joined and after[0].capitalised)
    if token.lower in WORDS["particles"]:
        return any(after.capitalised and after.joined for after in tokens[index + 1 : index + 2])
    return token.capitalised


def _speaks(tokens: Sequence[Token], run: range) -> bool:
    """Tell whether the name is in a speech tag that directly follows a quotation."""
    if tokens[run[0]].quoted or tokens[run[-1]].possessive:
        return False
    before = tokens[max(0, run[0] - 3) : run[0]]
    lead = [token for token in before if token.lower not in WORDS["articles"]]
    if len(lead) >= 2 and lead[-2].quoted and lead[-1].lower in WORDS["speech_verbs"]:
        return tokens[run[0]].joined and not lead[-1].quoted
    after = tokens[run.stop : run.stop + 1]
    return bool(lead and lead[-1].quoted and after and after[0].lower in WORDS["speech_verbs"])


def _is_thing(name: PersonName, runs: list[range], tokens: Sequence[Token]) -> bool:
    if len(name.words) > 1 and name.words[-1] in WORDS["place_words"]:
        return True
    if name.titles:
        return False
    before = [tokens[run[0] - 1].lower for run in runs if tokens[run[0]].joined]
    as_place = sum(word in WORDS["place_prepositions"] for word in before)
    with_article = sum(word in WORDS["articles"] for word in before)
    return as_place > _MOST_PLACE_USES * len(runs) or 2 * with_article > len(runs)


def _is_first_name(name: PersonName, runs: list[range], tokens: Sequence[Token]) -> bool:
    """Tell whether a name starts with a first name that is not just a place or a date here."""
    first = name.words[0]
    if first in WORDS["particles"] or first in WORDS["not_names_in_prose"]:
        return False
    only_opens = len(name.words) == 1 and all(tokens[run[0]].opens for run in runs)
    if load_dictionary().births(first).total < (_COMMON_BIRTHS if only_opens else _LEAST_BIRTHS):
        return False

    def could_be_person(run: range) -> bool:
        governed = tokens[run[0]].joined and tokens[run[0] - 1].lower in WORDS["short_prepositions"]
        dated = any(
            after.joined and after.lower.isdigit() for after in tokens[run.stop : run.stop + 1]
        )
        return tokens[run[-1]].possessive or not (governed or dated)

    return len(name.words) > 1 or any(map(could_be_person, runs))


# In characters. Past this, a name is too far back to be what a pronoun means.
_LONGEST_REACH = 3000
# The dictionary counts for at most this many pronouns: surnames also pass as first names.
_DICTIONARY_WEIGHT = 3.0


def link_pronouns(book: Book, names: Sequence[Span]) -> list[Link]:
    """Link each pronoun to the last name of its gender. Narration ignores names in speech."""
    tokens, gender_of = book.tokens, _guess_genders(book, names)
    last: dict[tuple[Gender, bool], Span] = {}
    links = []
    for index, token, name in _references(tokens, names):
        if name:
            gender = gender_of[parse_name(name.of(book.text))]
            held = last.get((gender, token.quoted))
            is_object = token.joined and tokens[index - 1].lower in WORDS["short_prepositions"]
            if not (is_object and held and not token.quoted):
                last[gender, token.quoted] = last[gender, True] = name
        elif token.lower in PRONOUNS:
            name = last.get((PRONOUNS[token.lower], token.quoted))
            if name and token.start - name.end <= _LONGEST_REACH:
                links.append(Link(Span(token.start, token.end), name))
    return links


def _references(
    tokens: Sequence[Token], names: Sequence[Span]
) -> Iterator[tuple[int, Token, Span | None]]:
    """Yield every token outside names, and the first token of each name with its span."""
    for index, token in enumerate(tokens):
        name = covering(names, token.start) if token.capitalised else None
        if name is None or name.start == token.start:
            yield index, token, name


def _is_object(tokens: Sequence[Token], index: int) -> bool:
    """Tell "him", and a "her" that no noun follows, from the other pronouns."""
    if tokens[index].lower != "her":
        return tokens[index].lower == "him"
    after = tokens[index + 1 : index + 2]
    return not after or not after[0].joined or after[0].lower in WORDS["not_names_in_prose"]


def _guess_genders(book: Book, names: Sequence[Span]) -> dict[PersonName, Gender]:
    """Go by the title, else by the first pronoun after the name and by the dictionary."""
    female_votes: Counter[PersonName] = Counter()
    waiting = None
    for index, token, span in _references(book.tokens, names):
        if span:
            waiting = parse_name(span.of(book.text))
        elif token.opens or token.lower in NOUNS:
            waiting = None
        elif waiting and token.lower in PRONOUNS:
            if not _is_object(book.tokens, index):  # "Ann told him" is about someone else
                female_votes[waiting] += 1 if PRONOUNS[token.lower] is Gender.FEMALE else -1
            waiting = None

    distinct = {parse_name(span.of(book.text)) for span in names}
    misters = {name.words for name in distinct if name.titles == ("mr",)}

    def guess(name: PersonName) -> Gender:
        if name.title_gender is not Gender.UNKNOWN:
            return name.title_gender
        if name.words in misters and len(name.words) > 1:
            return Gender.MALE
        births = load_dictionary().births(name.words[0])
        prior = math.tanh(math.log((births.female + 50) / (births.male + 50)))
        if name.words in misters or name.titles:  # a bare surname, or a rank
            prior = -1
        lean = female_votes[name] + _DICTIONARY_WEIGHT * prior
        if lean == 0:
            return Gender.UNKNOWN
        return Gender.FEMALE if lean > 0 else Gender.MALE

    return {name: guess(name) for name in distinct}
