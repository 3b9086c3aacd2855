"""The parts of a person's name."""

from dataclasses import dataclass
from functools import cache

from speakingparts.files.text import fold_space
from speakingparts.language.words import TITLES, words_of
from speakingparts.model import Gender

_SAME_TITLE = {"mister": "mr", "missus": "mrs", "doctor": "dr", "auntie": "aunt"}


@dataclass(frozen=True)
class PersonName:
    """A name in lower case, split into its titles and the words after them."""

    titles: tuple[str, ...]
    words: tuple[str, ...]

    @property
    def title_gender(self) -> Gender:
        genders = (TITLES[title] for title in self.titles)
        return next((gender for gender in genders if gender is not Gender.UNKNOWN), Gender.UNKNOWN)

    def shortens(self, other: "PersonName") -> bool:
        """Tell whether dropping titles or words from the other name gives this one."""
        remaining = iter(other.words)
        in_order = all(word in remaining for word in self.words)
        return self != other and in_order and set(self.titles) <= set(other.titles)


@cache
def parse_name(name: str) -> PersonName:
    """Split a name. The last word is never a title, so that Mr. King keeps his surname.

    >>> parse_name("Mister Tom King")
    PersonName(titles=('mr',), words=('tom', 'king'))
    """
    words = words_of(name)
    count = next((i for i, word in enumerate(words[:-1]) if word not in TITLES), len(words) - 1)
    return PersonName(tuple(_SAME_TITLE.get(w, w) for w in words[:count]), tuple(words[count:]))


def tidy_name(written: str) -> str:
    """Return a name as it stands in the text, on one line and not all in capitals."""
    name = fold_space(written.replace("_", ""))
    return name.title() if name.isupper() else name
