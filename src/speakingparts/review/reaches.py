"""How far an answer can hold, as the page offers it before anything is saved."""

from collections.abc import Sequence
from dataclasses import dataclass

from speakingparts.bechdel.exchange import listed
from speakingparts.edits.scopes import Surroundings
from speakingparts.errors import SpeakingPartsError
from speakingparts.model.anchors import Reach, Scope
from speakingparts.review.reading import Reading

_LABELS = {
    Reach.SERIES: "the whole series",
    Reach.THIS_EPISODE: "this episode",
    Reach.LATER_DRAFTS: "this draft and later ones",
    Reach.THIS_DRAFT: "this draft only",
    Reach.EVERY_DRAFT: "every draft",
}
_OF_DRAFTS = (Reach.THIS_DRAFT, Reach.EVERY_DRAFT)


@dataclass(frozen=True)
class Reaches:
    """The reaches that are open to the answers on one page."""

    surroundings: Surroundings
    reading: Reading

    def offered(self, *names: str) -> dict[Reach, str]:
        """Return them in words, the usual one first, for an answer about characters or lines."""
        usual = self.surroundings.usual_reach(*names)
        if usual is Reach.LATER_DRAFTS:
            labels = self._labelled([usual, *_OF_DRAFTS])
        elif self.reading.is_series:
            usual = Reach.SERIES if usual is Reach.SERIES else Reach.LATER_DRAFTS
            labels = self._labelled([Reach.SERIES]) | {Reach.LATER_DRAFTS: "this file’s episodes"}
        else:
            of_drafts = () if self.reading.episode else _OF_DRAFTS
            labels = self._labelled([Reach.SERIES, Reach.THIS_EPISODE, *of_drafts])
        return {usual: labels[usual], **labels}

    def chosen(self, reach: Reach | None, names: Sequence[str]) -> tuple[Scope, str]:
        """Return the scope for a person's choice, or else the usual one, and the same in words."""
        offered = self.offered(*names)
        reach = reach or next(iter(offered))
        if reach not in offered:
            raise SpeakingPartsError(
                f"That answer cannot hold in {_LABELS[reach]}. Reload the page."
            )
        return self.surroundings.scope(reach), offered[reach]

    def _labelled(self, reaches: Sequence[Reach]) -> dict[Reach, str]:
        """Name the drafts that an answer would leave as they are."""
        earlier = list(dict.fromkeys(one.work.name for one in self.surroundings.earlier_drafts))
        if self.reading.whole.name in earlier:
            earlier = ["those opened before it"]
        ending = f", but not {listed(earlier)}" if earlier else ""
        return {one: _LABELS[one] + ("" if one in _OF_DRAFTS else ending) for one in reaches}
