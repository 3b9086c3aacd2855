"""Passages to a model, and its answers back into works."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from speakingparts.backends.chat import ChatQuestion, ask_all
from speakingparts.backends.chat_replies import ChatReply
from speakingparts.backends.chat_settings import SecondReaderSettings
from speakingparts.backends.chat_store import key_of
from speakingparts.bechdel.results import Result
from speakingparts.bechdel.second_reader.choice import open_passages
from speakingparts.bechdel.second_reader.passages import Passage
from speakingparts.bechdel.second_reader.prompt import INSTRUCTIONS, answer_in, question_about
from speakingparts.bechdel.settings import Rules
from speakingparts.bechdel.verdict import Verdict
from speakingparts.model import Ruling, Work


@dataclass(frozen=True)
class Opinion:
    """What a model made of one work. Where its reply was `unusable`, our decision stands."""

    model: str
    rulings: tuple[Ruling, ...]
    unusable: int

    def applied_to(self, work: Work) -> Work:
        """Return the work with the rulings, to be scored again, and with a note of them."""
        asked = len(self.rulings) + self.unusable
        note = f"The language model {self.model} was asked about {_count(asked, 'exchange')}."
        if self.unusable:
            note += f" For {self.unusable} it gave no usable reply, so our decision stands there."
        return replace(work, rulings=(*work.rulings, *self.rulings), notes=(*work.notes, note))


@dataclass(frozen=True)
class SecondReader:
    """Any worker can find `passages`. One process then asks about all of them together.

    Attributes:
        store: The file that keeps every reply.
    """

    settings: SecondReaderSettings
    rules: Rules
    store: Path

    def passages(self, work: Work, ours: Verdict | Result) -> list[Passage]:
        """Return what to ask about, given what we made of a work."""
        return open_passages(work, ours, self.rules, self.settings.most_exchanges)

    def opinions(self, passages: Sequence[Passage]) -> dict[str, Opinion]:
        """Ask what has not been asked before, and return an opinion of each work by its name."""
        by_work = defaultdict(list)
        for passage, ruling in zip(passages, self.rulings(passages), strict=True):
            by_work[passage.work].append(ruling)
        return {
            work: Opinion(self.name, tuple(filter(None, rulings)), unusable=rulings.count(None))
            for work, rulings in by_work.items()
        }

    def consult(self, work: Work, ours: Verdict | Result) -> Work | None:
        """Do it all for one work. Return it to be scored again, or None if nothing was open."""
        opinion = self.opinions(self.passages(work, ours)).get(work.name)
        return opinion.applied_to(work) if opinion else None

    def rulings(self, passages: Sequence[Passage], called: str = "exchange") -> list[Ruling | None]:
        """Return a ruling on each passage, or None for an unusable reply."""
        if not passages:
            return []
        works = {passage.work for passage in passages}
        whose = passages[0].work if len(works) == 1 else _count(len(works), "work")
        questions = list(map(self._question, passages))
        replies = ask_all(
            questions,
            self.settings,
            self.store,
            about=f"{_count(len(passages), called)} of {whose}",
            answers_before_the_cut=lambda text: "{" in text and answer_in(text) is not None,
        )
        return [
            self._ruling(passage, replies.get(question.key))
            for passage, question in zip(passages, questions, strict=True)
        ]

    @property
    def name(self) -> str:
        return self.settings.name or self.settings.model

    def _question(self, passage: Passage) -> ChatQuestion:
        endpoint = (self.settings.base_url or "").rstrip("/")
        return ChatQuestion(
            key=key_of(self.settings.model, endpoint, passage.text),
            id=f"{passage.work}, {passage.place}",
            system=INSTRUCTIONS,
            text=question_about(passage),
        )

    def _ruling(self, passage: Passage, reply: ChatReply | None) -> Ruling | None:
        if reply is None or reply.refused:
            return None
        answer = answer_in(reply.text, passage.women_are_known)
        if answer is None:
            return None
        return Ruling(
            first_turn=passage.first_turn,
            last_turn=passage.last_turn,
            finding=answer.finding,
            model=self.name,
            reason=answer.reason,
        )


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
