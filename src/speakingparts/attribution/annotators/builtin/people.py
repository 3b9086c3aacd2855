"""Which runs of capitalised words are people's names."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from speakingparts.characters.names.dictionary import is_first_name, load_dictionary
from speakingparts.characters.names.parts import PersonName, parse_name
from speakingparts.language.lexicon import WORDS
from speakingparts.language.spans import Span
from speakingparts.language.tokens import Token
from speakingparts.language.words import TITLES, is_role

# The registers hold a few bearers of almost any word; a real first name has many more.
_LEAST_BIRTHS = 1000
# A word whose capital may be the sentence's has to be a common name.
_COMMON_BIRTHS = 20_000
# People are sometimes looked "at" or believed "in", but far less often than places.
_MOST_PLACE_USES = 0.3


def find_names(tokens: Sequence[Token]) -> list[Span]:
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
        if (
            start is None
            and token
            and token.capitalised
            and token.lower not in WORDS["not_names_in_prose"]
        ):
            by_position_only = token.opens and (
                token.lower in ordinary or _only_opens(token, inside)
            )
            if token.lower in TITLES or not by_position_only:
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
    lead = [
        token
        for token in tokens[max(0, run[0] - 3) : run[0]]
        if token.lower not in WORDS["articles"]
    ]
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
