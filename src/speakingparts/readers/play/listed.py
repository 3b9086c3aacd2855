"""Which entry in the list of persons a cue stands for."""

from collections import defaultdict
from collections.abc import Sequence

from speakingparts.readers.play.persons import ListedPerson
from speakingparts.readers.play.words import is_role, name_words

_MARRIED_TITLES = frozenset({"mrs", "lady", "madame", "mme", "mistress", "frau", "signora"})


def match_persons(
    speakers: Sequence[str], persons: Sequence[ListedPerson]
) -> dict[str, ListedPerson]:
    """Find each speaker's entry, where only one can be meant."""
    bearers: dict[str, dict[tuple[str, ...], ListedPerson]] = defaultdict(dict)
    for person in persons:
        for word in person.words:
            bearers[word].setdefault(person.words, person)
    options = {}
    for speaker in speakers:
        if words := name_words(speaker):
            sharing = bearers[words[-1]]
            if words in sharing:
                options[speaker] = [sharing[words]]
            else:
                options[speaker] = [p for p in sharing.values() if _may_be_called(p, words)]
    taken = {found[0] for found in options.values() if len(found) == 1}
    matches = {}
    for speaker, found in options.items():
        if len(found) > 1:
            found = [person for person in found if person not in taken]
        if len(found) == 1:
            matches[speaker] = found[0]
    return _by_role(speakers, persons, set(matches.values())) | matches


def _may_be_called(person: ListedPerson, words: tuple[str, ...]) -> bool:
    """HALE is not Mrs. Hale, and MRS. HALE is not Tom Hale."""
    if not set(words) <= set(person.words):
        return False
    by_surname = words == person.words[-1:]
    return not (by_surname and person.words[0] in _MARRIED_TITLES)


def _by_role(
    speakers: Sequence[str], persons: Sequence[ListedPerson], taken: set[ListedPerson]
) -> dict[str, ListedPerson]:
    """NURSE is "Anne, their nurse", if she is the only nurse and has no cue of her own."""
    holders: dict[tuple[str, ...], set[ListedPerson]] = defaultdict(set)
    for person in persons:
        for word in filter(is_role, person.own_description):
            holders[word,].add(person)
    found = {speaker: holders[name_words(speaker)] for speaker in speakers}
    return {
        speaker: next(iter(people))
        for speaker, people in found.items()
        if len(people) == 1 and people.isdisjoint(taken)
    }
