"""Everyone in a book who might speak, and where each is mentioned."""

from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from speakingparts.characters.gender.log_odds import weigh
from speakingparts.characters.names.dictionary import load_dictionary
from speakingparts.model import Character, Gender

# In place of an index into the roster.
NOBODY = -1


class Referent(NamedTuple):
    """Whom a mention means, as an index into the roster, and the token after the mention."""

    who: int
    stop: int


@dataclass
class Roster:
    """The characters, and who is mentioned at which token.

    Attributes:
        characters: Everyone who might speak.
        genders: A first estimate for each, which a user's table overrides.
        mentions: Whom each mention means, by its first token.
        narrators: The first token of each section in the first person, and who narrates it.
        epithets: For each character, the titles and nouns that go with the name.
    """

    characters: list[Character] = field(default_factory=list)
    genders: list[Gender] = field(default_factory=list)
    mentions: dict[int, Referent] = field(default_factory=dict)
    narrators: list[tuple[int, int]] = field(default_factory=list)
    epithets: dict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, character: Character, gender: Gender | None = None) -> int:
        self.characters.append(character)
        if gender not in (Gender.FEMALE, Gender.MALE):
            gender = likely_gender(character)
        self.genders.append(gender)
        return len(self.characters) - 1

    def narrator_at(self, token: int) -> int:
        """Return who "I" is at a token, or `NOBODY` in a book that is in the third person."""
        if not self.narrators:
            return NOBODY
        section = bisect_right(self.narrators, token, key=lambda entry: entry[0]) - 1
        return self.narrators[max(section, 0)][1]

    def who_is_at(self, token: int | None) -> int:
        """Return the character whose mention starts at a token, or `NOBODY`."""
        if token is None or token not in self.mentions:
            return NOBODY
        return self.mentions[token].who


def likely_gender(character: Character, least_log_odds: float = 1.0) -> Gender:
    """Estimate a gender from the name and the clues, if they lean far enough."""
    log_odds = sum(weight for weight, _ in weigh(character, load_dictionary()))
    if abs(log_odds) < least_log_odds:
        return Gender.UNKNOWN
    return Gender.FEMALE if log_odds > 0 else Gender.MALE
