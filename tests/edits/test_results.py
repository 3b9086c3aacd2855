import json
from dataclasses import replace

import pytest
from examples import rows_of
from typer.testing import CliRunner

import speakingparts
from speakingparts.cli import app
from speakingparts.edits.file import EditsFile
from speakingparts.model import Finding, Ruling
from speakingparts.model.edits import GiveLine, RuleOn, SetGender, SetNamed

SERIES = """\
episode,speaker,text
1x01,Ruth,Has the water come over the lower gate yet?
1x01,Okoro,"Not yet, but the gauge is rising by the minute."
1x01,Ruth,Then we open the sluice before midnight.
1x02,Peter,Did anybody remember to bring the long crank?
1x02,Ruth,It is under the bench where you left it.
1x03,Okoro,The ducks have nested in the overflow again.
1x03,Ruth,Leave them until the eggs have hatched.
1x03,Okoro,That will flood the allotments by Friday.
"""


@pytest.fixture
def edits(tmp_path, lock, who):
    file = EditsFile(tmp_path / "edits.json")
    file.add(
        SetGender.of(lock, who(lock, "OKORO"), "female"), GiveLine.of(lock, lock.turns[5], "OKORO")
    )
    return file.path


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def test_a_verdict_says_which_edit_decided_it(tmp_path, edits):
    verdict = speakingparts.score_bechdel(
        speakingparts.read(tmp_path / "lock.fountain", edits=edits)
    )
    assert (verdict.score, verdict.unedited_score, verdict.decided_by_edit) == (3, 0, True)
    assert verdict.reason.endswith("as the score is 0 without them: OKORO is a woman.")


def test_an_edit_decides_only_if_it_changes_the_score_or_bears_the_exchange(
    pipeline, read, script, who
):
    work = read(script.replace("OKORO", "MARGARET"))
    verdicts = [
        pipeline.score(pipeline.edit(work, [SetNamed.of(work, who(work, name), True)]))
        for name in ("PETER", "RUTH")
    ]
    assert [verdict.decided_by_edit for verdict in verdicts] == [False, True]
    assert verdicts[0].reason == pipeline.score(work).reason
    assert verdicts[0].edits == ("PETER has a name in the story.",)


def test_what_a_second_reader_decided_is_not_put_down_to_a_person(pipeline, read, script, who):
    work = read(script.replace("OKORO", "MARGARET"))
    edited = pipeline.edit(work, [SetNamed.of(work, who(work, "PETER"), True)])
    ruling = Ruling(first_turn=0, last_turn=3, finding=Finding.ABOUT_A_MAN, model="reader")
    verdict = pipeline.score(replace(edited, rulings=[ruling]))
    assert (verdict.score, verdict.decided_by_edit) == (2, False)


def test_accepting_an_exchange_makes_nobody_a_named_woman(pipeline, lock):
    verdict = pipeline.score(pipeline.edit(lock, [RuleOn.of(lock, (0, 3), "passes")]))
    assert not verdict.passes and "does not count without two named women" in verdict.reason


def test_each_episode_says_whether_an_edit_decided_it(pipeline, read, who):
    series = read(SERIES, "weir.csv")
    edited = pipeline.edit(series, [SetGender.of(series, who(series, "Okoro"), "female")])
    rows = pipeline.assess(edited).episode_rows()
    assert [(row.score, row.decided_by_edit) for row in rows] == [(3, True), (0, False), (3, True)]


def test_the_command_tells_it_in_json_in_the_table_and_on_the_page(tmp_path, edits):
    out = tmp_path / "out"
    done = run("bechdel", tmp_path / "lock.fountain", "--edits", edits, "--json", "--out", out)
    [printed], [row] = json.loads(done.stdout), rows_of(out / "scores.csv")
    assert (printed["score"], printed["decided_by_edit"]) == (3, True)
    assert row["edits"] == "OKORO is a woman. OKORO says “Yes.”"
    assert any("that decided the verdict" in p.read_text("utf-8") for p in out.rglob("*.html"))


def test_parse_applies_edits_and_says_when_none_is_about_the_work(tmp_path, edits, save):
    assert (
        "OKORO,Yes."
        in run("parse", tmp_path / "lock.fountain", "--edits", edits).stdout.split("\n")[6]
    )
    other = run("parse", save("talk.txt", "Ann: Soup?\nBea: No.\n" * 3), "--edits", edits)
    assert "none was applied" in other.stderr
