"""Makes exchanges of a scene's judged replies, and doubts a verdict that hangs on an unsure one."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import prod

from speakingparts.bechdel.exchange import Exchange, listed, quoted
from speakingparts.bechdel.replies.features import (
    ENOUGH_SIGNS,
    Condition,
    signs_of_a_reply,
)
from speakingparts.bechdel.replies.model import ReplyModel, pooled
from speakingparts.bechdel.replies.scenes import Reply, SpokenScene
from speakingparts.bechdel.verdict import MOST_NEAR_MISSES, Question, QuestionKind, Rules, Verdict

LIKELY = 0.5
# A work's only exchange is partly luck, so it has to be clearly more likely than not.
_CLEAR = 0.6
# Near any sign of a man it needs more. Below this, about half of such exchanges are about him.
_CLEAR_OF_MEN = 0.75
# So many speeches without one are a subject of their own, whatever is said around them.
_SPEECHES_OF_A_SUBJECT = 4
# Most speeches that follow each other in a crowd are no replies, and need no further thought.
_HOPELESS = 0.05
# A reply this likely to be one, or to be free of men, stays in one piece with its neighbours.
_PART_OF_A_CONVERSATION = 0.25
_PART_OF_A_SUBJECT = 0.35
# What a rule grants counts for this much. The model still judges the other conditions.
_GRANTED = 0.9
# The labels that the model learnt from agree with these. Where a user's differ, they overrule it.
_USUAL = Rules()
_FAULTS = {
    Condition.TWO_WOMEN: "the speakers may not be two women",
    Condition.TO_EACH_OTHER: "they do not seem to be talking to each other",
    Condition.BEYOND_STOCK_PHRASES: "they say little beyond stock phrases",
}

# A score of 1 or 2 is in doubt when the other has this chance.
_COULD_WELL_BE = 0.4
# Among hundreds of speeches some look like an exchange by chance, so a long work needs more to be
# sure of a pass than a few pages do.
_SURE_PASS_IF_SHORT, _SURE_PASS_IF_LONG = 0.7, 0.94
_TURNS_OF_A_LONG_WORK = 200
# One model errs alike on all of a work's exchanges, so many weak ones do not add up to certainty.
_MOST_THAT_ADD_UP = 3


@dataclass(frozen=True)
class Judged:
    """A reply, and the probability that it meets each condition."""

    reply: Reply
    chances: dict[Condition, float]

    @property
    def p_reply(self) -> float:
        return self.chances[Condition.TWO_WOMEN] * self.chances[Condition.TO_EACH_OTHER]

    @property
    def p_talk(self) -> float:
        return self.p_reply * self.chances[Condition.BEYOND_STOCK_PHRASES]

    @property
    def p_free(self) -> float:
        return self.chances[Condition.NOT_ABOUT_A_MAN]

    @property
    def p_valid(self) -> float:
        return self.p_talk * self.p_free


@dataclass(frozen=True)
class Candidate:
    """Speeches that may be an exchange.

    Attributes:
        exchange: The speeches, and what was found of them.
        p_talk: The probability that two women talk to each other in them, about anything.
        counts: Whether they are taken for an exchange, which passes unless it is about men.
        is_open: Whether too little shows for a pass to be sure by it. In company, each woman may
            be speaking to someone else.
    """

    exchange: Exchange
    p_talk: float
    counts: bool
    is_open: bool = False

    @property
    def passes(self) -> bool:
        return self.counts and not self.exchange.about_men


def judge(replies: Iterable[Reply], model: ReplyModel, rules: Rules) -> Iterator[Judged]:
    """Give each reply its probabilities, unless it is plainly none."""
    for reply in replies:
        key = model, reply.first, reply.second
        if key not in reply.scene.chances:
            reply.scene.chances[key] = _chances(reply, model)
        chances = reply.scene.chances[key]
        if chances is None:
            continue
        if rules.least_words < _USUAL.least_words:
            chances = chances | {Condition.BEYOND_STOCK_PHRASES: 1}
            if not _why_about_men([Judged(reply, chances)]):
                chances[Condition.NOT_ABOUT_A_MAN] = 1
        yield Judged(reply, chances)


def _chances(reply: Reply, model: ReplyModel) -> dict[Condition, float] | None:
    chances = {Condition.TO_EACH_OTHER: model.chance(Condition.TO_EACH_OTHER, reply)}
    if chances[Condition.TO_EACH_OTHER] < _HOPELESS:
        return None
    return chances | {one: model.chance(one, reply) for one in Condition if one not in chances}


def candidates_among(judged: Sequence[Judged], rules: Rules, strict: bool) -> Iterator[Candidate]:
    """Cut out the parts that pass. What is left of each conversation is a candidate as a whole.

    A part passes if that is likely. `strict` is for one on which a pass would rest alone.
    """
    taken: set[int] = set()
    for conversation in _chains(one for one in judged if one.p_reply >= _PART_OF_A_CONVERSATION):
        by_rule = _with_changes_of_subject(conversation, rules)
        for candidate, speeches in _parts_of(by_rule, rules, strict):
            taken.update(speeches)
            yield candidate
    for chain in _chains(_apart_from(taken, judged)):
        yield _miss(chain, max(one.p_valid for one in chain), rules, may_count=False)


def _parts_of(
    conversation: list[Judged], rules: Rules, strict: bool
) -> Iterator[tuple[Candidate, range]]:
    scene, everything = conversation[0].reply.scene, _speeches_in(conversation)
    least = rules.least_speeches
    if rules.change_of_subject > _USUAL.change_of_subject and _men_in(scene, everything):
        least = max(least, min(rules.change_of_subject, len(everything)))
    taken: set[int] = set()
    p_valid_at: dict[int, float] = {}
    for part in _chains(one for one in conversation if one.p_free >= _PART_OF_A_SUBJECT):
        p_valid = pooled(one.p_valid for one in part)
        if not _is_long_enough(part, least, rules):
            p_valid = 0.0
        p_valid_at |= dict.fromkeys(_span(part), p_valid)
        if p_valid >= LIKELY and not (strict and _is_unclear(part, p_valid)):
            taken.update(_span(part))
            yield _likely_part(part, p_valid), _span(part)
    for rest in _chains(_apart_from(taken, conversation)):
        p_valid = max(p_valid_at.get(one.reply.first, one.p_valid) for one in rest)
        yield _miss(rest, p_valid, rules, may_count=True), _span(rest)


def _is_unclear(part: Sequence[Judged], p_valid: float) -> bool:
    """Tell whether a part is too unsure for a pass to rest on it."""
    if not _CLEAR <= p_valid < _CLEAR_OF_MEN:
        return p_valid < _CLEAR
    wordings = list(map(part[0].reply.scene.wording, _speeches_in(part)))
    is_free = not any(one.men or one.courtship or one.trades for one in wordings)
    has_changed_subject = is_free and len(wordings) >= _SPEECHES_OF_A_SUBJECT
    return not has_changed_subject and bool(_why_about_men(part))


def _signs(part: Sequence[Judged]) -> int:
    """Count the signs that the women answer each other. With nobody else there, none is needed."""
    if part[0].reply.scene.has_only_two:
        return ENOUGH_SIGNS
    return sum(signs_of_a_reply(one.reply) for one in part)


def _with_changes_of_subject(conversation: list[Judged], rules: Rules) -> list[Judged]:
    """Enough speeches in a row in which no man is mentioned or implied are not about one."""
    wording = conversation[0].reply.scene.wording
    free: set[int] = set()
    for has_man, run in groupby(
        _speeches_in(conversation), key=lambda i: bool(wording(i).men or wording(i).courtship)
    ):
        speeches = list(run)
        if not has_man and len(speeches) >= rules.change_of_subject:
            free.update(speeches)
    return [
        replace(one, chances=one.chances | {Condition.NOT_ABOUT_A_MAN: max(one.p_free, _GRANTED)})
        if one.reply.first in free and one.reply.second in free
        else one
        for one in conversation
    ]


def _likely_part(part: Sequence[Judged], p_valid: float) -> Candidate:
    """It passes, unless the women merely follow each other in an unmarked scene or to others."""
    signs, p_talk = _signs(part), pooled(one.p_talk for one in part)
    scene = part[0].reply.scene
    is_unmarked = not scene.speeches[0].place.heading
    if not signs and (is_unmarked or all(map(scene.is_for_others, _speeches_in(part)))):
        why = "It does not count: nothing shows that they answer each other."
        return Candidate(_exchange(part, False, LIKELY, why), p_talk, counts=False, is_open=True)
    why = "They talk to each other, and mention no man."
    if men := _men_in(part[0].reply.scene, _speeches_in(part)):
        why = f"They talk to each other, and mention a man only in passing ({quoted(men)})."
    exchange = _exchange(part, about_men=False, p_valid=p_valid, why=why)
    return Candidate(
        exchange, p_talk, counts=True, is_open=signs < ENOUGH_SIGNS or p_valid < _CLEAR
    )


def _miss(chain: Sequence[Judged], p_valid: float, rules: Rules, may_count: bool) -> Candidate:
    """It is about men if that is the likeliest reason why it does not pass."""
    if not _is_long_enough(chain, rules.least_speeches, rules):
        why = "It does not count: it is shorter than the rules ask."
        return Candidate(_exchange(chain, about_men=False, p_valid=0.0, why=why), 0, counts=False)
    p_talk = pooled(one.p_talk for one in chain)
    why = _why_about_men(chain)
    about_men = bool(why) and (p_valid >= _CLEAR or p_valid < p_talk * max(p_talk, LIKELY))
    counts = may_count and about_men and p_talk >= LIKELY
    if not counts:
        best = max(chain, key=lambda one: one.p_talk)
        why = f"It does not count: {_FAULTS[min(_FAULTS, key=best.chances.__getitem__)]}."
    return Candidate(_exchange(chain, about_men, p_valid, why), p_talk, counts)


def _why_about_men(chain: Sequence[Judged]) -> str:
    """Return the empty string if nothing in or near the speeches points to a man."""
    scene, speeches = chain[0].reply.scene, _speeches_in(chain)
    around = range(chain[0].reply.near.start, chain[-1].reply.near.stop)
    called = (word.title() for index in speeches for word in sorted(scene.wording(index).called))
    if men := _men_in(scene, speeches):
        return f"A man is the subject ({quoted(men)})."
    if hints := [word for index in around for word in scene.wording(index).courtship]:
        return f"A man is implied ({quoted(hints)})."
    if trades := [word for index in speeches for word in scene.wording(index).trades]:
        return f"They speak of someone who may be a man ({quoted(trades)})."
    if nearby := _men_in(scene, around) or scene.talk.within(" and ".join(["", *called])):
        return f"It goes with talk of a man ({quoted(nearby)})."
    return ""


def _exchange(chain: Sequence[Judged], about_men: bool, p_valid: float, why: str) -> Exchange:
    scene, speeches = chain[0].reply.scene, _speeches_in(chain)
    exchange = Exchange(
        tuple(scene.speeches[index] for index in speeches),
        _men_in(scene, speeches),
        about_men=about_men,
        why=why,
    )
    return replace(exchange, p_valid=round(p_valid * exchange.confidence, 3))


def _is_long_enough(chain: Sequence[Judged], least_speeches: int, rules: Rules) -> bool:
    speeches = [chain[0].reply.scene.speeches[index] for index in _speeches_in(chain)]
    words = sum(speech.words for speech in speeches)
    return len(speeches) >= least_speeches and words >= rules.least_words


def _men_in(scene: SpokenScene, speeches: Iterable[int]) -> tuple[str, ...]:
    return tuple(word for index in speeches for word in scene.wording(index).men)


def _chains(judged: Iterable[Judged]) -> Iterator[list[Judged]]:
    """Group replies, which come in the order of their first speech, where they touch."""
    chain: list[Judged] = []
    last = -1
    for one in judged:
        if chain and one.reply.first > last:
            yield chain
            chain = []
        chain.append(one)
        last = max(last, one.reply.second)
    if chain:
        yield chain


def _apart_from(speeches: Collection[int], judged: Iterable[Judged]) -> Iterator[Judged]:
    return (j for j in judged if j.reply.first not in speeches and j.reply.second not in speeches)


def _speeches_in(chain: Iterable[Judged]) -> list[int]:
    return sorted({index for one in chain for index in (one.reply.first, one.reply.second)})


def _span(chain: Sequence[Judged]) -> range:
    return range(chain[0].reply.first, max(one.reply.second for one in chain) + 1)


def chance_of_any(chances: Iterable[float]) -> float:
    """Return the probability that at least one of a work's candidates holds.

    >>> chance_of_any([0.5, 0.5]), round(chance_of_any([0.1] * 100), 3)
    (0.75, 0.271)
    """
    return 1 - prod(1 - chance for chance in sorted(chances)[-_MOST_THAT_ADD_UP:])


def with_doubt_about_exchanges(
    verdict: Verdict, candidates: Sequence[Candidate], turns: int
) -> Verdict:
    """Ask about the likeliest candidates, if the score could well be another by them."""
    if verdict.score == 0:
        return verdict
    if not verdict.passes:  # of one that passes, only the speakers are in doubt, which is asked
        candidates = [candidate for candidate in candidates if not candidate.passes]
    by_p_valid = sorted((c.exchange for c in candidates), key=_likeliest_first)
    p_pass = chance_of_any(exchange.p_valid or 0 for exchange in by_p_valid)
    sure = _SURE_PASS_IF_LONG if turns >= _TURNS_OF_A_LONG_WORK else _SURE_PASS_IF_SHORT
    questions = []
    is_shown = any(candidate.passes and not candidate.is_open for candidate in candidates)
    if verdict.passes and (p_pass < sure or not is_shown):
        passing = (exchange for exchange in verdict.exchanges if not exchange.about_men)
        questions = [_whether_it_passes(e) for e in sorted(passing, key=_likeliest_first)]
    elif not verdict.passes and (p_pass >= LIKELY or any(one.is_open for one in candidates)):
        likeliest = [exchange for exchange in by_p_valid[:_MOST_THAT_ADD_UP] if exchange.p_valid]
        questions = [_whether_it_passes(exchange) for exchange in likeliest]
    elif not verdict.passes:
        p_talk = chance_of_any(candidate.p_talk for candidate in candidates)
        if candidates and (p_talk if verdict.score == 1 else 1 - p_talk) >= _COULD_WELL_BE:
            questions = [_whether_they_talk(max(candidates, key=lambda c: c.p_talk).exchange)]
    return verdict.asking(*verdict.questions, *questions[:MOST_NEAR_MISSES])


def _likeliest_first(exchange: Exchange) -> float:
    return -(exchange.p_valid or 0)


def _whether_it_passes(exchange: Exchange) -> Question:
    return replace(_about(exchange, " about something other than a man"), could_turn=True)


def _whether_they_talk(exchange: Exchange) -> Question:
    return _about(exchange, "")


def _about(exchange: Exchange, subject: str) -> Question:
    text = f"Do {listed(exchange.speakers)} talk to each other{subject} at {exchange.place}?"
    return Question(text, QuestionKind.EXCHANGE, names=exchange.speakers, exchange=exchange)
