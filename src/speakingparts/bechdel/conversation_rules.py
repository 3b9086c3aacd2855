"""Two deciders without a model: the thesis's by adjacent cues, and ours by whole conversations."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from operator import attrgetter

from speakingparts.bechdel.doubt.reading import decide_with_doubt, without_guesses
from speakingparts.bechdel.exchange import Exchange, Speech, conversations, speeches_of
from speakingparts.bechdel.verdict import (
    PASS,
    Rules,
    Verdict,
    decide,
    named_women,
    with_caveat,
    with_nearest_miss,
)
from speakingparts.characters.mentions import OTHER, Mentions, Talk, TalkOf, name_words
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import words_of
from speakingparts.model import Character, Gender, Turn, Work

# After this many separate stretches of action, the next speech is no reply.
_MOST_INTERRUPTIONS = 2
# The words by which each woman can be addressed.
_NamesById = dict[int | None, set[str]]


def by_adjacent_cues(work: Work, talk: Talk | None = None) -> Verdict:
    """Score a work whose characters have their genders.

    The thesis counts only pronouns and characters' names as mentions, so `talk` goes unused.
    For screenplays the thesis leaves T3 to a classifier, which cannot cite lines and needs a
    rated corpus. That one is in `study.screenplays.t3` and is used for the tables.
    """
    women, men = named_women(work), Mentions(Gender.MALE, work.characters)
    exchanges = [
        Exchange.by_mention(
            speeches, tuple(word for speech in speeches for word in men.within(speech.text))
        )
        for _, speeches in conversations(work.turns, among=frozenset(women))
    ]
    return decide(work.name, women, exchanges)


@dataclass(frozen=True)
class ByConversationRules:
    """The decider that follows the config's `rules`.

    Women talk to each other when nobody else speaks between them. Any mention of a man makes an
    exchange about him.
    """

    rules: Rules

    def __call__(self, work: Work, talk: Talk) -> Verdict:
        women = _those_who_count(work, Gender.FEMALE, self.rules)
        of_men = talk.of(Gender.MALE)
        exchanges = list(find_exchanges(without_guesses(work), women, of_men, self.rules))
        names = tuple(woman.name for woman in women)
        verdict = decide_with_doubt(work, names, exchanges, self.rules)
        return verdict if exchanges else with_nearest_miss(verdict, work, of_men)

    def qualified(self, verdict: Verdict, unknown: Sequence[str]) -> Verdict:
        """Say in a doubtful verdict's reason whose gender is unknown."""
        return with_caveat(verdict, unknown)

    def mirrored_score(self, work: Work, talk: Talk) -> int:
        """The same test for men: whether two of them talk about something other than a woman."""
        men = _those_who_count(work, Gender.MALE, self.rules)
        exchanges = []
        for exchange in find_exchanges(
            without_guesses(work), men, talk.of(Gender.FEMALE), self.rules
        ):
            if not exchange.men and exchange.confidence >= self.rules.sure_speaker:
                return PASS
            exchanges.append(exchange)
        return decide_with_doubt(work, tuple(man.name for man in men), exchanges, self.rules).score


def _those_who_count(work: Work, gender: Gender, rules: Rules) -> list[Character]:
    return [c for c in work.appearing if c.gender is gender and (c.named or not rules.named_only)]


def find_exchanges(
    work: Work, women: Sequence[Character], talk: TalkOf, rules: Rules
) -> Iterator[Exchange]:
    """Yield what these women say to each other, split where it turns to men or away from them.

    With men as the `women` and talk of women, this is the mirrored test.
    """
    kin = WORDS[f"{OTHER[talk.gender]}_addressed_as"]
    names: _NamesById = {woman.id: name_words(woman) | kin for woman in women}
    men = {c.id for c in work.characters if c.gender is talk.gender}
    for _, turns in groupby(work.turns, key=attrgetter("scene")):
        scene = list(turns)
        speakers = {turn.speaker_id for turn in scene}
        if len(speakers & names.keys()) < 2 or (speakers & men and not rules.men_may_be_present):
            continue
        for run in _runs_of_women(scene, names):
            if run.is_between_themselves(names):
                mentions = [tuple(talk.within(speech.text)) for speech in run.speeches]
                yield from _by_subject(run.speeches, mentions, rules)


@dataclass(frozen=True)
class _Run:
    """Speeches by women, and whether someone else spoke just before and just after."""

    speeches: Sequence[Speech]
    prompted: bool
    answered: bool

    def is_between_themselves(self, names: _NamesById) -> bool:
        """Two women who each answer a man, or both address him, are not talking to each other.

        In company, it takes a reply to a reply, or an opening question or a name, to show it.
        """
        speakers = [speech.speaker_id for speech in self.speeches]
        if len(set(speakers)) < 2:
            return False
        if len(set(speakers)) < len(speakers) or not (self.prompted or self.answered):
            return True
        if self.prompted:
            return False
        bearers = Counter(word for speaker in speakers for word in names[speaker])
        return self.speeches[0].text.endswith("?") or any(
            bearers[word] > (word in names[speech.speaker_id])  # someone else bears it
            for speech in self.speeches
            for word in words_of(speech.text)
        )


def _runs_of_women(scene: Sequence[Turn], women: _NamesById) -> Iterator[_Run]:
    for conversation in _conversations(scene):
        groups = [
            (is_women, list(run))
            for is_women, run in groupby(
                speeches_of(conversation), key=lambda s: s.speaker_id in women
            )
        ]
        for index, (is_women, speeches) in enumerate(groups):
            if is_women:
                yield _Run(speeches, prompted=index > 0, answered=index + 1 < len(groups))


def _conversations(scene: Sequence[Turn]) -> Iterator[Sequence[Turn]]:
    breaks = [
        i + 1
        for i, (a, b) in enumerate(pairwise(scene))
        if b.sub_scene - a.sub_scene > _MOST_INTERRUPTIONS
    ]
    return (scene[start:stop] for start, stop in pairwise([0, *breaks, len(scene)]))


def _by_subject(
    speeches: Sequence[Speech], mentions: Sequence[tuple[str, ...]], rules: Rules
) -> Iterator[Exchange]:
    """Cut out the stretches that are long enough to be a subject of their own."""
    cuts = {0, len(speeches)}
    for has_men, group in groupby(range(len(speeches)), key=lambda i: bool(mentions[i])):
        stretch = list(group)
        if not has_men and len(stretch) >= rules.change_of_subject:
            cuts |= {stretch[0], stretch[-1] + 1}
    for start, stop in pairwise(sorted(cuts)):
        exchange = Exchange.by_mention(
            tuple(speeches[start:stop]),
            tuple(word for words in mentions[start:stop] for word in words),
        )
        if stop - start >= rules.least_speeches and exchange.words >= rules.least_words:
            yield exchange
