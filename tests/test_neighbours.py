"""A work's verdict is its own, whatever unrelated works lie beside it or were corrected."""

import tempfile
from pathlib import Path

from examples import screenplay
from hypothesis import given
from hypothesis import strategies as st

from speakingparts import Pipeline
from speakingparts.edits.scopes import Identity, Surroundings
from speakingparts.model.edits import SetGender, SetNamed

PIPELINE = Pipeline()
THINGS = ["kettle", "ladder", "lantern", "barrow", "compass", "saddle", "anchor", "ledger"]
GREETING = "HOST: Good evening, and welcome once again to another of our stories from the coast."
SHOWN = {"her": "{} shakes out her coat.", "his": "{} shakes out his coat.", "": "It rains."}

# Names are few, so that strangers often share both their leads, a role and an opening.
people = st.lists(st.sampled_from(["OYELARAN", "TAKEDA", "SAM", "NURSE"]), min_size=2, max_size=2, unique=True)  # fmt: skip
stories = st.tuples(people, st.lists(st.sampled_from(list(SHOWN)), min_size=2, max_size=2), st.booleans())  # fmt: skip


def text_of(number, story):
    (first, second), pronouns, is_transcript = story
    a, b = THINGS[2 * number : 2 * number + 2]
    shown = [SHOWN[word].format(who) for who, word in zip((first, second), pronouns, strict=True)]
    talk = [
        GREETING,
        f"{first}: Is the {a} still behind the {b} today?",
        f"{second}: That {a} broke, so the {b} must do.",
        f"{first}: One {b} cannot replace a whole {a}, surely.",
        f"{second}: Buy another {a} when the {b} wears out.",
    ]
    if is_transcript:
        return "\n".join(["[Shed]", *(f"({line})" for line in shown), *talk])
    return screenplay("\n".join(["INT. SHED - DAY", *shown, *talk]))


def findings(result):
    verdict = result.verdict
    return verdict.score, verdict.hangs_on, verdict.reason, result.characters, result.notes


@given(st.lists(stories, min_size=2, max_size=4), st.sampled_from(["female", "male"]))
def test_unrelated_works_and_their_edits_change_no_verdict(drawn, gender):
    with tempfile.TemporaryDirectory() as folder:
        own, *others = files = [Path(folder, f"story {n}.txt") for n in range(len(drawn))]
        for number, (file, story) in enumerate(zip(files, drawn, strict=True)):
            file.write_text(text_of(number, story))
        namesake = Path(folder, ".elsewhere", own.name)
        namesake.parent.mkdir()
        namesake.write_text(others[0].read_text())

        edits = []
        works = [Identity(PIPELINE.read(file)) for file in (*files, namesake)]
        for other in works[1:]:
            around = Surroundings(other, works)
            for who in other.work.characters:
                scope = around.scope(around.usual_reach(who.name))
                edits += [SetGender.of(other.work, who, gender, scope), SetNamed.of(other.work, who, True, scope)]  # fmt: skip

        alone, among = PIPELINE.run(own), Pipeline(edits=edits).run(folder)
        assert findings(among[0]) == findings(alone[0])
        assert all(result.verdict.edits for result in among[1:])
