import pytest
from examples import SAMPLE, screenplay, work_of

from speakingparts import Pipeline
from speakingparts.characters.first_names import Births, load_entries
from speakingparts.characters.gender.steps import GenderSettings
from speakingparts.files.documents import read_document
from speakingparts.files.folders import read_or_report
from speakingparts.files.store import save_objects
from speakingparts.readers.screenplay.parsers import by_neighbours, label_whole_lines
from speakingparts.study.screenplays.kept_lines import KeptParser, Parse
from speakingparts.study.screenplays.layouts import Parsers, layout_of, role_excerpt, scene_excerpt
from speakingparts.study.screenplays.measures import (
    SWAPPED_STEPS,
    ByEntries,
    ScriptSurvey,
    variants_of,
)

BEST, PUBLISHED = Pipeline("best"), Pipeline("published")
PARSERS = Parsers(BEST.steps.parser, PUBLISHED.steps.parser, PUBLISHED.steps.parser)
SCRIPT = """
    FADE IN:
    INT. WARD - NIGHT
    Ann waits by the window.
    ANN: Is the pump still leaking?
    NURSE (O.S.): Ask Mary. (beat) She knows.
    MARY: It is, since the valve broke on Monday.
    ANN: Then we must buy a new valve today.
"""


def survey(path):
    surveyor = ScriptSurvey(PUBLISHED, variants_of(PUBLISHED, BEST), {path.stem: path}, [path.stem])
    return surveyor(read_or_report(path, lambda file: PUBLISHED.parse(file, "screenplay")))


def layout(path):
    return layout_of(path, PARSERS, PUBLISHED.config.screenplays)


def test_kept_lines_come_back_without_parsing_again(tmp_path):
    text, first = screenplay(SCRIPT), KeptParser(by_neighbours)
    first(text)
    save_objects(first.take(), Parse, tmp_path / "kept.parquet")
    later = KeptParser(lambda text: [], [tmp_path / "kept.parquet"])
    assert later(text) == by_neighbours(text)
    assert later(text + "More.\n") == []


@pytest.mark.parametrize("indents", [(0, 10, 16, 22), (0, 0, 0, 0)])
def test_the_table_of_lines_has_the_labels_of_parse(save, indents):
    path = save("ward.txt", screenplay(SCRIPT, indents))
    rows = list(layout(path).rows())
    for column, parser in ((2, PARSERS.best), (3, PARSERS.published)):
        expected = label_whole_lines(read_document(path), parser)
        assert [(row[1], row[column], row[4]) for row in rows] == expected
    assert layout(path).three_levels == any(indents)


def test_a_file_that_is_not_text_has_no_lines_and_no_excerpt(save):
    broken = layout(save("broken.txt", b"\0" * 99))
    assert not broken.regular_indentation
    assert scene_excerpt(broken).empty
    assert role_excerpt(broken).empty


def test_excerpts_start_at_a_scene_at_a_role_or_where_they_are_told(save):
    ward = layout(save("ward.txt", screenplay(SCRIPT)))
    assert scene_excerpt(ward)["text"].iloc[0] == "INT. WARD - NIGHT"
    assert role_excerpt(ward)["text"].iloc[0] == "NURSE (O.S.)"
    assert scene_excerpt(ward, first_line=4)["text"].iloc[0] == "Ann waits by the window."


def test_a_variant_scores_as_the_pipeline_with_that_step_does():
    path = SAMPLE / "films/scripts/a_suitable_tenant.txt"
    scores = {row["variant"]: row["score"] for row in survey(path).variants}
    for step in SWAPPED_STEPS:
        swapped = Pipeline("published", **{step: "best"})
        assert scores[step] == swapped.score(swapped.read(path)).score
    assert len(set(scores.values())) > 1


def test_counting_rows_gives_the_thesiss_example_of_jamie():
    assert load_entries((1880, 2014)).births("Jamie") == Births(female=128, male=112)
    work = ByEntries(GenderSettings())(work_of("JAMIE: Hello.\nCORNELIA: Hello."), [])
    assert [one.gender for one in work.characters] == ["unknown", "female"]
