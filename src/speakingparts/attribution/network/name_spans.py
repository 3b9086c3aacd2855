"""An annotator's names, with the kinds of fault that all annotators share put right.

Positions here are indices of tokens.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from speakingparts.characters.names.dictionary import is_first_name, load_dictionary
from speakingparts.language.lexicon import WORDS
from speakingparts.language.tokens import Token
from speakingparts.language.words import TITLES, is_role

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


def mend_names(tokens: Sequence[Token], names: Sequence[range], verbs: set[int]) -> list[range]:
    """Return the names in the order of the text."""
    inside = {token.lower for token in tokens if token.capitalised and not token.opens}
    alone = {tokens[name.start].lower for name in names if len(name) == 1}
    trimmed = [_without_opener(tokens, name, inside, alone) for name in names]
    found = list(_with_particles(tokens))
    taken = {index for name in found for index in name}
    found += [name for name in trimmed if taken.isdisjoint(name)]
    taken.update(index for name in names for index in name)
    found += _missed(tokens, taken, verbs, inside)
    return sorted(found, key=lambda name: name.start)


def is_introduced(tokens: Sequence[Token], first: int) -> bool:
    """Tell whether a name follows words such as "My name is"."""
    before = tuple(token.lower for token in tokens[max(first - 3, 0) : first])
    return tokens[first].joined and any(before[-len(words) :] == words for words in _INTRODUCTIONS)


def is_present_verb(tokens: Sequence[Token], index: int) -> bool:
    """Tell whether the word after a subject is a verb such as "nudges"."""
    if index >= len(tokens) or tokens[index - 1].possessive:
        return False
    token = tokens[index]
    has_ending = token.lower.endswith("s") and not token.lower.endswith(("ss", "us", "is"))
    is_plain = (
        not token.capitalised
        and not token.quoted
        and token.lower not in WORDS["not_names_in_prose"]
    )
    return token.joined and has_ending and is_plain and token.lower not in WORDS["sentence_openers"]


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
    tokens: Sequence[Token], taken: set[int], verbs: set[int], inside: set[str]
) -> Iterator[range]:
    """Yield the uses of names that no dictionary has and no speech tag shows."""
    ordinary = {token.lower for token in tokens if not token.capitalised}
    uses: dict[str, list[range]] = defaultdict(list)
    for run in _capitalised_runs(tokens, taken, ordinary):
        uses[tokens[run.start].lower].append(run)
    for word, runs in uses.items():
        before = [tokens[run.start - 1].lower for run in runs if tokens[run.start].joined]
        as_thing = sum(
            one in WORDS["articles"] or one in WORDS["place_prepositions"] for one in before
        )
        beats = sum(_opens_beat(tokens, run, verbs) for run in runs)
        is_proper = word in inside or load_dictionary().births(word).total > 0
        acts = beats >= (1 if is_proper else 2) and _USES_PER_THING_USE * as_thing <= len(runs)
        if acts or any(is_introduced(tokens, run.start) for run in runs):
            yield from runs


def _capitalised_runs(
    tokens: Sequence[Token], taken: set[int], ordinary: set[str]
) -> Iterator[range]:
    def could_be_name(index: int) -> bool:
        token = tokens[index]
        if not token.capitalised or index in taken or token.lower in WORDS["not_names_in_prose"]:
            return False
        if token.lower in ordinary or token.lower in WORDS["sentence_openers"]:
            return is_introduced(tokens, index) and not is_role(token.lower)
        is_adverb = token.lower.endswith("ly") and token.opens and not is_first_name(token.lower)
        return not (is_adverb or "'" in token.lower[2:] or is_role(token.lower))

    stop = 0
    for start in filter(could_be_name, range(len(tokens))):
        if start < stop:
            continue
        stop = start + 1
        while stop < len(tokens) and tokens[stop].joined and could_be_name(stop):
            if tokens[stop - 1].possessive:
                break
            stop += 1
        after = tokens[stop : stop + 1]
        if not any(t.joined and t.capitalised and t.lower in WORDS["place_words"] for t in after):
            yield range(start, stop)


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
