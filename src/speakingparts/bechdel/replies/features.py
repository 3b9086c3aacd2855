"""What speaks for and against each of the four conditions that a reply has to meet.

What speaks against one is negative here, and no weight is. So whatever a model was trained on, a
further mention of a man never helps a reply to pass.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from itertools import pairwise
from math import log1p

from speakingparts.bechdel.doubt.answers import PLAUSIBLE, chance_of_error
from speakingparts.bechdel.replies.scenes import ANOTHER, HER, Reply
from speakingparts.characters.gender.own_name import gendered_word
from speakingparts.characters.mentions import OTHER
from speakingparts.language.lexicon import WORDS
from speakingparts.model import Character

Features = dict[str, float]
# Each speech further away counts for this much of the one before it.
_FADING = 0.6
# More words than this tell no more. A novel's speeches are far longer than a film's.
_PLENTY = 15
# One sign of a reply may be chance.
ENOUGH_SIGNS = 2
_WORDS_OF_A_BARE_ANSWER = 6
# Two women who alternate this long are hardly in different places.
_SPEECHES_OF_A_CONVERSATION = 6


class Condition(StrEnum):
    """A reply passes if it meets them all. Each is judged as if those before it were met."""

    TWO_WOMEN = "two_women"
    TO_EACH_OTHER = "to_each_other"
    BEYOND_STOCK_PHRASES = "beyond_stock_phrases"
    NOT_ABOUT_A_MAN = "not_about_a_man"


def _two_women(reply: Reply) -> Features:
    cast, women, men = reply.scene.cast, reply.women, reply.scene.talk.gender
    return _signed(
        speaks_for={
            "one_calls_the_other": HER in reply.called.values(),
            "called_as_a_woman": not reply.calls.isdisjoint(WORDS[f"{OTHER[men]}_calls"]),
        },
        against={
            # A greater doubt is put to the user as a question. It does not decide the score.
            "doubt_of_gender": min(max(map(chance_of_error, women)), PLAUSIBLE),
            "called_as_a_man": not (reply.others or reply.calls.isdisjoint(WORDS[f"{men}_calls"])),
            "roles": sum(not woman.named for woman in women),
            "roles_of_either_gender": sum(map(_is_a_role_of_either_gender, women)),
            "announcer": _has_announcer(reply),
            "one_person": cast.might_be_one(*reply.pair),
        },
    )


def _to_each_other(reply: Reply) -> Features:
    return _turn_taking(reply) | _addressing(reply) | _answering(reply)


def _turn_taking(reply: Reply) -> Features:
    scene, first, second = reply.scene, reply.first, reply.second
    speakers = [scene.speakers[index] for index in reply.theirs]
    prompted, answered = _is_anothers(reply, first - 1), _is_anothers(reply, second + 1)
    interrupted = second - first > 1
    action = scene.action_between(first, second)
    return _signed(
        speaks_for={
            "reply_to_the_reply": reply.run[-1] > second,
            "is_a_reply_to_a_reply": reply.run[0] < first,
            "run": log1p(reply.run[-1] - second + first - reply.run[0]),
            "alternations": log1p(sum(a != b for a, b in pairwise(speakers))),
            "their_share": len(reply.theirs) / len(reply.near),
            "alone": not reply.others,
            "alone_in_the_scene": scene.has_only_two,
        },
        against={
            "another_between": interrupted,
            "another_between_says_you": interrupted and scene.wording(first + 1).has("you"),
            "action_between": action > 0 and not scene.has_only_two,
            "action_between_in_company": action > 0 and bool(reply.others),
            "more_action_between": min(max(action - 1, 0), _PLENTY),
            "men_around": sum(scene.by_men[reply.wide.start : reply.wide.stop]) / len(reply.wide),
            "man_before": prompted and scene.by_men[first - 1],
            "man_after": answered and scene.by_men[second + 1],
            "question_before": prompted and scene.wording(first - 1).ends_asking,
            "same_speaker_around": (
                prompted and answered and scene.speakers[first - 1] == scene.speakers[second + 1]
            ),
        },
    )


def _addressing(reply: Reply) -> Features:
    both = reply.first, reply.second
    first, second = map(reply.scene.wording, both)
    called = reply.called
    directed = [reply.directed_in(index) for index in both]
    by_phone = first.is_marked("telephone") or second.is_marked("telephone")
    return _signed(
        speaks_for={
            "first_calls_her": called[reply.first] is HER,
            "second_calls_her": called[reply.second] is HER,
            "she_is_called_nearby": HER in called.values(),
            "endearment": not reply.calls.isdisjoint(WORDS["endearments"]),
            "directed_to_her": directed.count(HER),
        },
        against={
            "first_calls_another": called[reply.first] is ANOTHER,
            "second_calls_another": called[reply.second] is ANOTHER,
            "others_called_nearby": list(called.values()).count(ANOTHER) / len(called),
            "calls_a_man": bool(reply.others) and _calls_a_man(reply),
            "calls_company": not reply.calls.isdisjoint(WORDS["company"]),
            "speaks_to_several": first.to_several + second.to_several,
            "speaks_to_several_nearby": _to_several_nearby(reply),
            "directed_to_another": directed.count(ANOTHER),
            "speaks_of_her": sum(map(reply.names_her, both)),
            "second_says_she": bool(reply.others)
            and second.has("female_pronouns")
            and not first.has("female_pronouns"),
            "one_is_a_voice_over": (
                first.is_marked("voice_over") != second.is_marked("voice_over") and not by_phone
            ),
            "broadcast": first.is_marked("broadcast") or second.is_marked("broadcast"),
            "announcer": _has_announcer(reply),
        },
    )


def _answering(reply: Reply) -> Features:
    wording = reply.scene.wording
    first, second = wording(reply.first), wording(reply.second)
    prompt = wording(reply.first - 1) if _is_anothers(reply, reply.first - 1) else None
    between = wording(reply.first + 1) if reply.second - reply.first > 1 else None
    return _signed(
        speaks_for={
            "first_asks": first.asks,
            "question_and_answer": first.ends_asking and not second.asks,
            "second_asks": second.asks,
            "second_opens_as_an_answer": second.opening in WORDS["answer_openers"],
            "you_then_i": first.has("you") and second.has("first_person"),
            "second_says_you": second.has("you"),
            "echo": log1p(min(len(first.content & second.content), 3)),
            "echo_of_a_stem": log1p(min(len(first.stems & second.stems), 3)),
            "length_of_first": _amount(first.length),
            "length_of_second": _amount(second.length),
            "speak_of_a_man_in_company": bool(reply.others and (first.men or second.men)),
        },
        against={
            "both_ask": first.asks and second.asks,
            "first_answers_another": prompt is not None
            and first.opening in WORDS["answer_openers"],
            "first_says_you_to_another": prompt is not None and first.has("you"),
            "first_echoes_another": prompt is not None and bool(first.content & prompt.content),
            "second_echoes_another": between is not None and bool(second.content & between.content),
            "both_exclaim": all(
                reply.scene.speeches[index].turns[-1].text.endswith("!")
                for index in (reply.first, reply.second)
            ),
        },
    )


def _beyond_stock_phrases(reply: Reply) -> Features:
    wording = reply.scene.wording
    first, second = wording(reply.first), wording(reply.second)
    words = first.words | second.words
    return _signed(
        speaks_for={
            "least_content": _amount(min(len(first.content), len(second.content))),
            "most_content": _amount(max(len(first.content), len(second.content))),
            "least_words": _amount(min(first.length, second.length)),
            "content_of_the_run": _amount(sum(len(wording(index).content) for index in reply.run)),
            "first_asks": first.asks,
            "no_stock_phrase": words.isdisjoint(WORDS["stock_phrases"]),
        },
        against={
            "stock_share": len(words & WORDS["stock_phrases"]) / (len(words) + 1),
            "greeting": not words.isdisjoint(WORDS["greetings"]),
            "calls": bool(first.called) + bool(second.called),
        },
    )


def _not_about_a_man(reply: Reply) -> Features:
    return _subject(reply) | _subject_around(reply)


def _subject(reply: Reply) -> Features:
    first, second = reply.scene.wording(reply.first), reply.scene.wording(reply.second)
    sentences = first.sentences + second.sentences
    free = first.free_content, second.free_content
    return _signed(
        speaks_for={
            "least_content_without_him": _amount(min(free)),
            "most_content_without_him": _amount(max(free)),
            "share_of_content_without_him": min(
                sum(free) / (len(first.content) + len(second.content) + 1), 1
            ),
            "speak_of_a_woman": first.has("female_pronouns") or second.has("female_pronouns"),
            "speak_of_things": first.has("impersonal_pronouns")
            or second.has("impersonal_pronouns"),
            "echo_without_him": not second.men and bool(first.content & second.content),
        },
        against={
            "man_in_first": bool(first.men),
            "man_in_second": bool(second.men),
            "man_in_both": bool(first.men and second.men),
            "he_in_first": first.pronouns > 0,
            "he_in_second": second.pronouns > 0,
            "sentences_that_he_opens": log1p(first.man_leads + second.man_leads),
            "share_of_sentences_with_him": sum(sentences) / len(sentences),
            "asks_about_him": first.sentences[-1] and first.ends_asking,
            "second_opens_with_him": second.sentences[0],
            "names_a_man_who_is_not_there": not reply.others and _calls_a_man(reply),
            "courtship": log1p(len(first.courtship) + len(second.courtship)),
            "courtship_in_both": bool(first.courtship and second.courtship),
            "love": first.has("love") or second.has("love"),
            "someone_by_trade": log1p(len(first.trades + second.trades)),
            "someone": first.has("someone") or second.has("someone"),
        },
    )


def _subject_around(reply: Reply) -> Features:
    wording = reply.scene.wording
    before = [wording(index) for index in range(reply.first - 1, reply.near[0] - 1, -1)]
    after = [wording(index) for index in range(reply.second + 1, reply.near[-1] + 1)]
    theirs = [wording(index) for index in reply.theirs]
    everything = [wording(index) for index in reply.near]
    talk = [wording(index) for index in reply.wide if reply.scene.speakers[index] in reply.pair]
    with_men = sum(bool(one.men) for one in theirs)
    free = [wording(index) for index in _run_without_men(reply)]
    return _signed(
        speaks_for={
            "run_without_men": log1p(len(free)),
            "content_of_that_run": log1p(min(sum(one.free_content for one in free), 3 * _PLENTY)),
            "they_mention_no_man": not with_men,
            "no_man_in_the_air": not any(one.men or one.courtship for one in everything),
            "one_mention_only": sum(len(one.men) for one in theirs) == 1,
        },
        against={
            "their_share_with_men": with_men / len(theirs),
            "men_before": _faded(bool(one.men) for one in before),
            "men_after": _faded(bool(one.men) for one in after),
            "he_before": _faded(one.pronouns > 0 for one in before),
            "he_after": _faded(one.pronouns > 0 for one in after),
            "men_in_their_talk": sum(bool(one.men or one.courtship) for one in talk) / len(talk),
            "trades_around": log1p(sum(len(one.trades) for one in theirs)),
            "courtship_around": sum(
                _faded(bool(one.courtship) for one in side) for side in (before, after)
            ),
        },
    )


def signs_of_a_reply(reply: Reply) -> int:
    """Count what shows that the second speech answers the first, besides that it follows it.

    A name or "(to Ann)" is enough. Lesser signs, such as an answered question or an echoed word,
    take two.
    """
    first, second = reply.scene.wording(reply.first), reply.scene.wording(reply.second)
    both = reply.first, reply.second
    if any(HER in (reply.called[index], reply.directed_in(index)) for index in both):
        return ENOUGH_SIGNS
    if any(map(reply.scene.is_for_others, both)):
        return 0
    signs = (
        first.asks and not second.asks,
        first.ends_asking and second.length <= _WORDS_OF_A_BARE_ANSWER,
        second.opening in WORDS["answer_openers"] | WORDS["referring_back"],
        first.has("you") and second.has("first_person"),
        first.has("first_person") and second.has("you"),
        not first.stems.isdisjoint(second.stems),
        len(reply.run) >= _SPEECHES_OF_A_CONVERSATION,
    )
    return sum(signs)


def _run_without_men(reply: Reply) -> range:
    with_men = [index for index in reply.run if reply.scene.wording(index).men]
    if reply.first in with_men or reply.second in with_men:
        return range(0)
    start = max((index + 1 for index in with_men if index < reply.first), default=reply.run.start)
    stop = min((index for index in with_men if index > reply.second), default=reply.run.stop)
    return range(start, stop)


def _to_several_nearby(reply: Reply) -> float:
    """Return the share of the pair's speeches that are for others too, if any are there."""
    if reply.scene.has_only_two:
        return 0
    return sum(reply.scene.wording(index).to_several for index in reply.theirs) / len(reply.theirs)


def _is_anothers(reply: Reply, index: int) -> bool:
    return index in reply.near and index not in reply.theirs


def _is_a_role_of_either_gender(woman: Character) -> bool:
    """A SOLDIER is taken for a woman by a pronoun or two. A WAITRESS is one."""
    return not woman.named and chance_of_error(woman) > 0 and gendered_word(woman) is None


def _has_announcer(reply: Reply) -> bool:
    roles = (reply.scene.cast.words_for(woman.name) for woman in reply.women if not woman.named)
    return any(not WORDS["announcers"].isdisjoint(role) for role in roles)


def _calls_a_man(reply: Reply) -> bool:
    return reply.scene.calls_a_man(reply.first) or reply.scene.calls_a_man(reply.second)


def _amount(words: int) -> float:
    return log1p(min(words, _PLENTY))


def _faded(nearest_first: Iterable[bool]) -> float:
    return sum(_FADING**distance for distance, holds in enumerate(nearest_first) if holds)


def _signed(speaks_for: Features, against: Mapping[str, float]) -> Features:
    return speaks_for | {name: -value for name, value in against.items()}


FEATURES_OF: dict[Condition, Callable[[Reply], Features]] = {
    Condition.TWO_WOMEN: _two_women,
    Condition.TO_EACH_OTHER: _to_each_other,
    Condition.BEYOND_STOCK_PHRASES: _beyond_stock_phrases,
    Condition.NOT_ABOUT_A_MAN: _not_about_a_man,
}
