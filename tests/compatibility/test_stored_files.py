"""What each release wrote still opens. A release wrote every file in the folder of its name.

The texts there are model-written.
"""

import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from examples import command, rows_of, said

import speakingparts
from speakingparts.backends.chat_settings import LanguageModel
from speakingparts.config.schema import JudgeSettings
from speakingparts.edits.file import EditsFile
from speakingparts.files.store import StoredWorks, load_frame, load_vectors
from speakingparts.model.edits import SetNamed
from speakingparts.study.judges.quiz import ask_llm

FIRST, SECOND = (Path(__file__).with_name(release) for release in ("bdd991c", "38b8aff"))
HARBOUR, ORCHARD = FIRST / "harbour.txt", FIRST / "orchard.txt"


@pytest.fixture(params=[FIRST, SECOND], ids=lambda folder: folder.name)
def release(request):
    return request.param


def verdict_with(config, work, save):
    done = command("bechdel", work, "--json", "--config", save("own.yaml", yaml.safe_dump(config)))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)[0]


def test_config(release, save):
    config = yaml.safe_load((release / "config.yaml").read_text())
    config["rules"]["least_words"] = 500
    assert verdict_with(config, HARBOUR, save)["score"] == 1


def test_stage_files_of_works():
    harbour, orchard, blank = StoredWorks(FIRST / "000.works.parquet", FIRST / "000.turns.parquet")
    assert said(harbour) == said(speakingparts.read(HARBOUR))
    assert [(c.name, c.gender) for c in orchard.characters] == [("Anna Reed", "female"), ("Mary", "female")]  # fmt: skip
    assert [speakingparts.score_bechdel(work).score for work in (harbour, orchard)] == [3, 3]
    assert (blank.name, blank.reason) == ("blank", "It is empty. Check that it was saved.")


def test_stage_files_of_lines_and_vectors():
    lines = load_frame(FIRST / "lines.parquet")
    assert lines[["speaker", "text"]].values.tolist() == [["Bo", "Soup?"], ["Ann", "Cast off."]]
    assert load_vectors(FIRST / "vectors.parquet").tolist() == [[1, 2, 3], [4, 5, 6]]


def test_p_pass_model(save):
    config = {"p_pass_model": str(FIRST / "p_pass.json")}
    assert verdict_with(config, HARBOUR, save)["p_pass"] == 0.503


def test_speaker_model(release):
    """It is tiny, so it finds the speakers whom tags name, with other confidences than ours."""
    config = {"novels": {"speaker_model": str(release / "speakers.json")}}
    stored, shipped = (speakingparts.Pipeline(config=c).read(ORCHARD) for c in (config, None))
    assert said(stored)[:3] == said(shipped)[:3]
    assert stored.turns[-1].confidence < 0.7 < shipped.turns[-1].confidence


def test_voices_model(release):
    done = command("guess", release / "voices.json", "Who wants soup?", "--json")
    chances = json.loads(done.stdout)[0]["probabilities"]
    assert chances == pytest.approx({"Bo": 0.6727, "Ann": 0.3273}, abs=0.002)


def test_embedding_cache(tmp_path):
    """The cache holds a vector that no model would give."""
    shutil.copy(FIRST / "embeddings-v1.sqlite", tmp_path)
    assert (speakingparts.embed(["Cast off."], cache=tmp_path)[0] == np.arange(384)).all()


def test_replies_of_judges_are_not_asked_for_again(tmp_path):
    """Without its key, the judge could not be asked."""
    quiz = pd.DataFrame({"id": ["q1", "q2"], "text": ["Soup?", "Cast off."], "speaker": ["Bo", "Ann"]})  # fmt: skip
    quiz = quiz.assign(speaker_a="Ann", speaker_b="Bo")
    judge = LanguageModel(name="j", model="m", base_url="https://example.org/v1", api_key_env="UNSET_KEY")  # fmt: skip
    store = Path(shutil.copy(FIRST / "replies.jsonl", tmp_path))
    answers = ask_llm(quiz, "Night Ferry", judge, JudgeSettings(), store)
    assert list(answers["outcome"]) == ["right", "wrong"]


def test_a_folder_of_results_can_be_written_again_and_its_characters_passed_back(tmp_path):
    out = tmp_path / "out"
    with zipfile.ZipFile(SECOND / "out.zip") as archive:
        archive.extractall(out)
    edited = (out / "characters.csv").read_text().replace("MARY,female", "MARY,male")
    (tmp_path / "edited.csv").write_text(edited)
    done = command("bechdel", HARBOUR, ORCHARD, "--characters", tmp_path / "edited.csv", "--out", out)  # fmt: skip
    assert done.returncode == 0, done.stderr
    assert [row["score"] for row in rows_of(out / "scores.csv")] == ["0", "3"]


def test_stage_files_of_the_second_version():
    harbour, orchard = StoredWorks(SECOND / "000.works.parquet", SECOND / "000.turns.parquet")
    assert said(harbour) == said(speakingparts.read(HARBOUR))
    pipeline = speakingparts.Pipeline()
    assert [pipeline.score(pipeline.identify(work)).score for work in (harbour, orchard)] == [3, 3]


def test_models_of_replies_and_of_passing(save):
    config = {"reply_model": str(SECOND / "replies.json"), "p_pass_model": str(SECOND / "p_pass.json")}  # fmt: skip
    verdict = verdict_with(config, HARBOUR, save)
    # Their inputs include how sure the genders are, which moves a little when those are refitted.
    chances = verdict["deciding"]["p_valid"], verdict["p_pass"]
    assert chances == pytest.approx((0.926, 0.917), abs=0.002)


@pytest.mark.parametrize("is_written_to", [False, True])
def test_edits_of_every_kind_and_a_blind_answer(tmp_path, is_written_to):
    edits = Path(shutil.copy(SECOND / "edits.json", tmp_path))
    if is_written_to:
        EditsFile(edits).add(SetNamed(character="NOBODY", named=True))
    results = speakingparts.Pipeline(edits=edits).run(HARBOUR, ORCHARD, *sorted(SECOND.glob("S*.txt")))  # fmt: skip
    assert [(one.verdict.score, len(one.verdict.edits)) for one in results] == [(2, 6), (0, 1), (3, 2), (3, 2)]  # fmt: skip
    assert [(answer.ours, answer.theirs) for answer in results[0].checked] == [(True, True)]
