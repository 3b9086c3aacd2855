"""The thesis's rules: conservative conversations (3.5), and T3 by mentions of men (4.6)."""

from speakingparts.bechdel.conversations import conversations
from speakingparts.bechdel.exchange import Exchange
from speakingparts.bechdel.verdict import Verdict, decide, named_women
from speakingparts.characters.mentions import Mentions, Talk
from speakingparts.model import Gender, Work


def by_adjacent_cues(work: Work, talk: Talk | None = None) -> Verdict:
    """Score a work whose characters have their genders.

    The thesis counts only pronouns and characters' names as mentions, so `talk` goes unused.
    For screenplays the thesis leaves T3 to a classifier, which cannot cite lines and needs a
    rated corpus. That one is in `study.screenplays.svm` and is used for the tables.
    """
    women, men = named_women(work), Mentions(Gender.MALE, work.characters)
    exchanges = [
        Exchange.by_mention(
            speeches, tuple(word for speech in speeches for word in men.within(speech.text))
        )
        for _, speeches in conversations(work.turns, among=frozenset(women))
    ]
    return decide(work.name, women, exchanges)
