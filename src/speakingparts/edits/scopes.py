"""Which works an edit is about. A file's name does not say: drafts change it, scripts share it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from speakingparts.characters.series import (
    Billing,
    Profile,
    is_carried_by,
    is_one_series,
    is_unusual,
    key_of,
    profile_of,
    recurring_in,
    series_in,
    show_in,
)
from speakingparts.files.keys import names_work
from speakingparts.model import Work
from speakingparts.model.anchors import Reach, Scope, SpokenIndex, Text, draft_of

# The shares of a text's landmarks that make a work the same text, and a draft of it.
_OF_THE_SAME, _OF_A_DRAFT = 2 / 3, 1 / 3
# However short two texts are, an opening and a closing speech in common make no draft.
_TURNS_OF_A_DRAFT = 3
# Under the same name fewer will do, if they are from so many quarters of the text. An opening and
# a closing formula, which unrelated texts share, lie in two.
_QUARTERS_OF_A_NAMESAKE = 3
_LEADS = 12
# With one episode to go by, whoever has this share of its turns is taken for a regular.
_SHARE_OF_A_LEAD = 0.1


class Identity:
    """A work as scopes see it. Each part is worked out once, and only if a scope needs it."""

    def __init__(self, work: Work) -> None:
        self.work = work.unedited or work

    @cached_property
    def draft(self) -> str:
        return draft_of(self.work)

    @cached_property
    def profile(self) -> Profile:
        return replace(profile_of(self.work), work=self.draft)

    @cached_property
    def wording(self) -> SpokenIndex:
        return SpokenIndex.of(self.work)

    def is_in(self, scope: Scope) -> bool:
        """Tell whether an edit of this scope is about the work."""
        if not scope.texts:
            return True
        if scope.reach is Reach.THIS_DRAFT:
            return self.draft == scope.texts[0].draft
        if self.draft in scope.earlier:
            return False
        if self.draft in scope.episodes or any(map(self.is_draft_of, scope.texts)):
            return True
        series = Billing(show_in(scope.texts[0].name), dict(scope.cast))
        if not scope.cast or not self.profile.looks_like_an_episode:
            return False
        return is_one_series(series, self.profile.billing)

    def is_draft_of(self, text: Text) -> bool:
        """Tell whether the work is that text, or a revision of it."""
        if text.draft:
            if text.draft == self.draft:
                return True
        elif not text.landmarks:
            return names_work(text.name, self.work.name)
        found = [n for n, landmark in enumerate(text.landmarks) if self.wording.has(landmark)]
        if not found:
            return False
        share, quarters = (
            len(found) / len(text.landmarks),
            {4 * n // len(text.landmarks) for n in found},
        )
        if share >= _OF_THE_SAME:
            return True
        if len(self.wording.turns_with(text.landmarks[n] for n in found)) < _TURNS_OF_A_DRAFT:
            return False
        is_rewritten = len(quarters) >= _QUARTERS_OF_A_NAMESAKE and text.is_namesake(self.work)
        return share >= _OF_A_DRAFT or is_rewritten


class Surroundings:
    """A work among those that are open with it, which settle how far an edit on it can reach.

    Args:
        own: The work.
        works: All that are open, in the order in which they were opened. Drafts of the work that
            come before it, or all if it is not among them, are taken for earlier ones.
    """

    def __init__(self, own: Identity, works: Sequence[Identity]) -> None:
        self._own, self._works = own, works

    @cached_property
    def drafts(self) -> list[Identity]:
        """Its other drafts."""
        others = (one for one in self._works if one.draft != self._own.draft)
        return [
            one
            for one in others
            if self._may_be_a_draft(one.profile) and one.is_draft_of(self._text)
        ]

    @cached_property
    def earlier_drafts(self) -> list[Identity]:
        before = (
            self._works[: self._works.index(self._own)] if self._own in self._works else self._works
        )
        return [one for one in self.drafts if one in before]

    @property
    def is_episode(self) -> bool:
        return len(self._episodes) > 1 or self._own.profile.looks_like_an_episode

    def usual_reach(self, *names: str) -> Reach:
        """Return where an answer about these characters, or else about lines, is meant to hold.

        Another episode's NURSE is another person, and so may its SAM be.
        """
        if not names or not self.is_episode:
            return Reach.LATER_DRAFTS
        return (
            Reach.SERIES if self._recurring.issuperset(map(key_of, names)) else Reach.THIS_EPISODE
        )

    def scope(self, reach: Reach) -> Scope:
        """Return the scope of an edit with this reach."""
        scope = Scope((self._text,), reach=reach)
        if reach in (Reach.THIS_DRAFT, Reach.EVERY_DRAFT):
            return scope
        scope = replace(scope, earlier=tuple(sorted({one.draft for one in self.earlier_drafts})))
        if reach is not Reach.SERIES:
            return scope
        shares: Counter[str] = Counter()
        for drafts in self._episodes:
            shares.update(drafts[0].billing.cast)
        cast = ((n, round(s / len(self._episodes), 3)) for n, s in shares.most_common(_LEADS))
        episodes = sorted({draft.work for drafts in self._episodes for draft in drafts})
        return replace(scope, cast=tuple(cast), episodes=tuple(episodes))

    @cached_property
    def _text(self) -> Text:
        return Text.of(self._own.work)

    @cached_property
    def _episodes(self) -> list[list[Profile]]:
        """The episodes of its series with their drafts, or else the work alone."""
        own = self._own.profile
        series = series_in({own, *(one.profile for one in self._works)})
        return next((one for one in series if any(own in drafts for drafts in one)), [[own]])

    @cached_property
    def _recurring(self) -> set[str]:
        people, speakers = self._own.profile.people, defaultdict(set)
        for turn in self._own.work.turns:
            speakers[turn.episode].add(turn.speaker)
        if len(speakers) > 1:  # a table of episodes
            casts = [set(map(key_of, names)) for names in speakers.values()]
            return recurring_in(casts) & {one.key for one in people}
        if len(self._episodes) > 1:
            return recurring_in([drafts[0].billing.cast for drafts in self._episodes])
        return {one.key for one in people if one.share >= _SHARE_OF_A_LEAD or is_unusual(one.key)}

    def _may_be_a_draft(self, other: Profile) -> bool:
        """Spares indexing every work that is open, which would take seconds."""
        own = self._own.profile
        if any(other in drafts for drafts in self._episodes if own not in drafts):
            return False
        shared = own.billing.cast.keys() & other.billing.cast.keys()
        return not set(own.lines).isdisjoint(other.lines) or is_carried_by(shared, own.billing)


def scope_of(work: Work, reach: Reach | str, others: Sequence[Work] = ()) -> Scope:
    """Return the scope of an edit on a work. `others` are its earlier drafts and its episodes."""
    return Surroundings(Identity(work), [Identity(other) for other in others]).scope(Reach(reach))
