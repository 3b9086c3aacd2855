"""Which works an edit is about. A file's name does not say: drafts change it, scripts share it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from speakingparts.characters.recurring_casts import find_series
from speakingparts.characters.series import profile_of
from speakingparts.model import Work
from speakingparts.model.anchors import Scope, SpokenIndex, Text
from speakingparts.model.edits import Edit, new_id

# The share of a text's landmarks that makes a work a draft of it. Episodes share a song or a recap.
_OF_A_DRAFT = 1 / 3
# Under the same name, little has to be left. One landmark in 24 could be chance.
_OF_A_NAMESAKE = 1 / 12
# A series may have hundreds of episodes, and its cast speaks for them too.
_LANDMARKS_OF_AN_EPISODE = 6
_LEADS = 12


def covers(scope: Scope, work: Work) -> bool:
    """Tell whether a work is one of a scope's texts, a draft of one, or an episode beside them."""
    if not scope.texts or any(_is_draft(work, text) for text in scope.texts):
        return True
    return bool(scope.cast and find_series([dict(scope.cast), _cast_of(work)]))


def series_of(work: Work, others: Iterable[Work]) -> Scope:
    """Return the scope for an answer about a character, given the works that are open beside it.

    That is all episodes if some of the others have the same cast, and else the work alone.
    Drafts of one text make no series. A table of episodes is one work, and needs none of this.
    """
    alone = Scope.of(work)
    works = [work, *(other for other in others if other is not work)]
    groups = find_series([_cast_of(one) for one in works])
    episodes = next(([works[index] for index in group] for group in groups if 0 in group), [])
    if all(covers(alone, episode) for episode in episodes):
        return alone
    return as_series(episodes)


def as_series(episodes: Sequence[Work]) -> Scope:
    """Return the scope of works that are known to be episodes of one series."""
    ordered = sorted(episodes, key=lambda episode: episode.name)
    texts = (Text(e.name, SpokenIndex.of(e).landmarks(_LANDMARKS_OF_AN_EPISODE)) for e in ordered)
    shares: Counter[str] = Counter()
    for episode in ordered:
        shares.update(_cast_of(episode))
    cast = ((name, round(share / len(ordered), 3)) for name, share in shares.most_common(_LEADS))
    return Scope(tuple(texts), tuple(cast))


def carried_over(edits: Sequence[Edit], old: Work, new: Work) -> list[Edit]:
    """Return copies of one draft's edits for another that is too changed to be recognised.

    Most drafts are recognised, and then there are none. Add them to the file to keep them.
    """
    left = {s for s in {edit.scope for edit in edits} if covers(s, old) and not covers(s, new)}
    scope = Scope.of(new)
    copies = (replace(edit, id=new_id(), scope=scope) for edit in edits if edit.scope in left)
    return [copy for copy in copies if copy not in edits]


def _is_draft(work: Work, text: Text) -> bool:
    is_namesake = text.is_namesake(work)
    if not text.landmarks:
        return is_namesake
    enough = _OF_A_NAMESAKE if is_namesake else _OF_A_DRAFT
    return SpokenIndex.of(work).share_of(text.landmarks) >= enough


def _cast_of(work: Work) -> dict[str, float]:
    return {person.key: person.share for person in profile_of(work.unedited or work).people}
