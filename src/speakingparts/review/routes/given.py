"""What routes are given: the library, and the work that the address names."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated
from urllib.parse import urlencode

from fastapi import Depends, Request

from speakingparts.model import Turn
from speakingparts.review.answers import Reaches
from speakingparts.review.library import Library, Opened
from speakingparts.review.reading import Reading
from speakingparts.review.wording import which_draft


async def _library(request: Request) -> Library:
    return request.app.state.library


TheLibrary = Annotated[Library, Depends(_library)]


@dataclass(frozen=True)
class Requested:
    """The work or the episode that a request is about."""

    library: Library
    opened: Opened
    episode: str = ""

    @property
    def title(self) -> str:
        name = self.opened.source.name
        return f"{name}: episode {self.episode}" if self.episode else name

    def reading(self) -> Reading:
        return self.library.reading(self.opened, self.episode)

    @cached_property
    def reaches(self) -> Reaches:
        return Reaches(self.library.surroundings(self.opened), self.reading())

    def url(self, below: str = "", **query: object) -> str:
        """Return the address of its page, or of something below that."""
        asked = urlencode(({"episode": self.episode} if self.episode else {}) | query)
        return f"{self.opened.url}{below}{'?' if asked else ''}{asked}"

    @property
    def draft(self) -> str:
        """What tells this draft from others."""
        return which_draft(self.opened.parsed.work, self.opened.saved)

    def link_to(self, turn: Turn) -> str:
        """Return the address of a turn as this page would link to it."""
        is_here = self.episode or not self.opened.parsed.episodes
        return f"#p{self.opened.parsed.paragraph_of[turn.id]}" if is_here else self.url_of(turn)

    def url_of(self, turn: Turn) -> str:
        """Return the address of a turn in the text."""
        episode = turn.episode if self.opened.parsed.episodes else ""
        place = self.opened.parsed.paragraph_of[turn.id]
        return f"{replace(self, episode=episode).url()}#p{place}"


async def _subject(library: TheLibrary, key: str, episode: str = "") -> Requested:
    return Requested(library, library.find(key), episode)


TheSubject = Annotated[Requested, Depends(_subject)]
