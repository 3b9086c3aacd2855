"""The trained decider, on scenes that are not among its training examples."""

import json
from dataclasses import replace

import pytest
from examples import SAMPLE, screenplay, work_of

import speakingparts
from speakingparts import Pipeline, score_bechdel
from speakingparts.bechdel.replies.decider import ByReplyModel
from speakingparts.bechdel.replies.model import SHIPPED, load_reply_model
from speakingparts.bechdel.replies.scenes import scenes_of
from speakingparts.bechdel.verdict import QuestionKind, Rules
from speakingparts.characters.mentions import Talk
from speakingparts.errors import InputError
from speakingparts.model import Finding, Gender, Method, Ruling

PUMP = "Ann: Is the pump fixed? / Cat: It needs a washer."
OF_TOM = "Ann: Why did Tom leave so early? / Cat: He was in one of his moods."
SHOP = (
    "Ann: How many loaves are left? / Cat: Nine, and a tray of buns. / "
    "Ann: We should bake more rye tomorrow. / Cat: I'll soak the grain tonight."
)


def work(text):
    lines = text.replace(" / ", "\n")
    return work_of(lines, ["Ann", "Cat", "Nurse"], ["Tom"], ["Nurse"], Method.BEST)


def verdict(text, **rules):
    return score_bechdel(work(text), **rules)


CLEAR = {
    "two lines": (PUMP, 3),
    "action between them": (PUMP.replace(" / ", " / -- / "), 3),
    "talk of a woman": ("Ann: Where has your sister gone? / Cat: She took the bus to town.", 3),
    "a man joins later": (f"{PUMP} / Tom: Good.", 3),
    "calling a man is not talk of him": (f"Ann: Sit down, Tom. / Tom: Thanks. / {SHOP}", 3),
    "a man in passing": (SHOP.replace("buns.", "buns. Tom took the rest to market."), 3),
    "the subject changes": (f"{OF_TOM} / {SHOP}", 3),
    "a man": (OF_TOM, 2),
    "a man who is not named": ("Ann: Did he call? / Cat: Twice, before breakfast.", 2),
    "a man who never speaks": ("Ann: Is Richard coming? / Cat: He said he might.", 2),
    "he is carried over": (f"{OF_TOM} / Ann: Again? / Cat: All week. / Ann: Poor man.", 2),
    "a man is implied": ("Ann: Will you marry or not? / Cat: We got engaged on Sunday.", 2),
    "greetings": ("Ann: Good afternoon, Cat. / Cat: Oh, hello. Nice to see you.", 1),
    "each answers a man": (
        "Tom: What is missing? / Ann: The silver, sir. / Cat: And a clock, sir. / Tom: I see.", 1
    ),
    "each speaks to a man": (
        "Ann: Tom, shut the door. / Tom: Why? / Cat: Because it's cold, Tom. / Tom: Fine.", 1
    ),
}  # fmt: skip


@pytest.mark.parametrize(("text", "score"), CLEAR.values(), ids=CLEAR)
def test_a_clear_scene_gets_a_sure_score(text, score):
    found = verdict(text)
    assert (found.score, found.hangs_on) == (score, "")
    assert found.p_pass > 0.7 if found.passes else found.p_pass < 0.4


UNSURE = {
    "suitors by their trades": (
        "Ann: Who is taking you to the ball?\nCat: The lawyer, unless the tall farmer asks me out.\n"
        "Ann: The lawyer is a better kisser.\nCat: The farmer has the nicer eyes."
    ),
    "each speaks to the men": (
        "Tom: Hide it.\nAnn: What are you two doing on the roof?\nCat: Come down at once, both of you."
        "\nAnn: You boys will break your necks.\nCat: And bring the ladder with you.\nLee: Coming."
    ),
    "they merely follow each other": (
        "Tom: Goodbye.\nAnn: This dough will never rise in such a cold kitchen.\n"
        "Cat: Platform nine, the express for the coast departs in four minutes.\n"
        "Ann: More yeast next time, and a warmer bowl.\nCat: Tickets ready at the barrier.\nLee: Here."
    ),
}  # fmt: skip


@pytest.mark.parametrize("text", UNSURE.values(), ids=UNSURE)
def test_these_are_no_sure_pass(text):
    found = verdict(text)
    assert not found.passes or found.doubtful


def test_women_who_merely_follow_each_other_in_no_marked_scene_fail_in_doubt():
    once = UNSURE["they merely follow each other"]
    for found in map(verdict, [once, f"{once}\n{once}"]):
        assert (found.score, found.could_turn) == (1, True)


@pytest.mark.parametrize("cue", ["ANNA (ON TV)", "ANNA ON TV", "ANNA (V.O.)"])
def test_a_voice_from_elsewhere_is_in_no_exchange(save, cue):
    text = f"INT. DEN - DAY\n{cue}: The harbour stays shut all week.\nMARY: So much for the trip."
    scripts = [save(name, screenplay(text.replace(cue, who))) for name, who in
               (("far.txt", cue), ("near.txt", "ANNA"))]  # fmt: skip
    assert [score_bechdel(speakingparts.read(script)).score for script in scripts] == [1, 3]


def test_the_part_that_passes_is_cited_whole_and_the_rest_is_about_men():
    found = verdict(f"{OF_TOM} / {OF_TOM} / {SHOP}")
    assert [(e.line, e.last_line, e.about_men) for e in found.exchanges] == [
        (1, 4, True),
        (5, 8, False),
    ]
    assert (
        found.deciding.line == 5 and found.exchanges[0].p_valid < 0.2 < 0.7 < found.deciding.p_valid
    )


def test_the_clearest_exchange_is_cited():
    assert verdict(f"Ann: Any soup? / Cat: A little bowl. / == / {SHOP}").deciding.line == 4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAR["a man in passing"][0], "mentioned in passing (Tom)"),
        (CLEAR["a man is implied"][0], "A man is implied (marry, engaged)."),
        (CLEAR["greetings"][0], "they say little beyond stock phrases"),
        (PUMP.replace("Cat", "Nurse"), "Nurse has no name"),
        (PUMP.replace(" / ", " / == / "), "they are in different scenes"),
    ],
)
def test_the_reason_is_in_words(text, words):
    assert words in verdict(text).reason


@pytest.mark.parametrize(
    ("text", "rules", "scores"),
    [
        (PUMP.replace("Cat", "Nurse"), {"named_only": False}, (1, 3)),
        (PUMP, {"least_speeches": 3}, (3, 1)),
        (PUMP, {"least_words": 20}, (3, 1)),
        ("Ann: Hi. / Cat: Hi.", {"least_words": 0}, (1, 3)),
        (f"{PUMP} / Tom: Good.", {"men_may_be_present": False}, (3, 1)),
        (f"{OF_TOM} / Ann: Which bus was it? / Cat: The early one. / {OF_TOM}",
         {"change_of_subject": 2}, (2, 3)),
        (f"{OF_TOM} / {SHOP} / {SHOP}", {"change_of_subject": 9}, (3, 2)),
    ],
)  # fmt: skip
def test_the_rules_keep_their_meaning(text, rules, scores):
    assert (verdict(text).score, verdict(text, **rules).score) == scores


def test_a_role_that_the_action_calls_she_counts_if_names_are_not_asked_for(save):
    text = """
        INT. WARD - DAY
        The NURSE checks her watch. She yawns.
        ANNA: When do the stitches come out?
        NURSE: On Friday, if the cut stays dry.
        ANNA: Can I swim after that?
        NURSE: Give it another week."""
    assert score_bechdel(
        speakingparts.read(save("a.txt", screenplay(text))), named_only=False
    ).passes


def test_the_mirrored_test_uses_the_same_model():
    def mirrored(text):
        read = work_of(text.replace(" / ", "\n"), [], ["Ann", "Cat"], method=Method.BEST)
        return Pipeline().assess(read).mirrored_score

    assert (mirrored(PUMP), mirrored("Ann: Did she call? / Cat: She never does.")) == (3, 2)


def with_chance(save, intercept):
    """A model for which every reply is between two women, and free of men by this logit."""
    conditions = json.loads(SHIPPED.read_text())["conditions"]
    flat = {name: {"intercept": 20, "weights": {}} for name in conditions}
    flat["not_about_a_man"]["intercept"] = intercept
    model = {"speakingparts": "replies", "format": 1, "conditions": flat, "passages": 0}
    return Pipeline(config={"reply_model": str(save(f"{intercept}.json", json.dumps(model)))})


@pytest.mark.parametrize(
    ("logit", "others", "score", "doubtful"),
    [(-2, 0, 2, False), (0.2, 0, 2, True), (1.5, 0, 3, False), (1.5, 300, 3, True), (3, 300, 3, False)],
)  # fmt: skip
def test_score_and_doubt_follow_from_p_valid(save, logit, others, score, doubtful):
    found = with_chance(save, logit).score(work(OF_TOM + " / ==" + " / Tom: Well." * others))
    assert (found.score, found.doubtful) == (score, doubtful)
    if doubtful:
        (question,) = found.questions
        assert (question.kind, question.exchange) == (QuestionKind.EXCHANGE, found.deciding)
        assert question.text.endswith("about something other than a man at line 1?")


def test_p_pass_follows_a_ruling():
    def p_pass(text, finding):
        ruling = Ruling(first_turn=0, last_turn=1, finding=finding)
        return score_bechdel(replace(work(text), rulings=[ruling])).p_pass

    assert p_pass(PUMP, Finding.ABOUT_A_MAN) < 0.1 < 0.9 < p_pass(OF_TOM, Finding.PASSES) < 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"alone"', '"moonlit"', "does not compute: 'moonlit'"),
        ('"two_women"', '"three_women"', "missing or has the wrong shape"),
        ('"replies"', '"p_pass"', "not a replies model"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused(save, old, new, cause):
    with pytest.raises(InputError, match=cause):
        load_reply_model(save("model.json", SHIPPED.read_text().replace(old, new)))


def test_a_talk_that_is_used_again_gives_what_a_fresh_one_does():
    work = speakingparts.read(SAMPLE / "films/scripts/mile_forty.txt")
    as_roles = replace(work, characters=[replace(one, named=False) for one in work.characters])
    half = replace(work, turns=work.turns[: len(work.turns) // 2])
    talk, verdicts = Talk(work.characters), []
    for rules in (Rules(least_words=1), Rules(named_only=False)):
        for model in (None, load_reply_model().held_out[0]):
            for one in (work, as_roles, half):
                decider = ByReplyModel(rules, model)
                verdicts.append(decider(one, Talk(work.characters)).exchanges)
                assert decider(one, talk).exchanges == verdicts[-1]
    assert len({tuple(e.p_valid for e in exchanges) for exchanges in verdicts}) > 4


def test_speeches_share_their_words_so_that_a_long_series_fits_in_memory():
    work = work_of("Ann: Is the pump fixed?\nCat: That pump needs a washer.")
    women = frozenset(turn.speaker for turn in work.turns)
    (scene,) = scenes_of(work, women, Talk(work.characters).of(Gender.MALE))
    first, second = scene.wording(0), scene.wording(1)
    assert len({id(word) for word in [*first.words, *second.words] if word == "pump"}) == 1
    assert first.called is second.called
