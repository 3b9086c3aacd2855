import re
import shutil

import pytest
from examples import SAMPLE, read_novel

import speakingparts
from speakingparts.attribution.settings import NovelSettings
from speakingparts.config.schema import EvaluationSettings
from speakingparts.files.tables import write_table
from speakingparts.language.spans import Span
from speakingparts.model import Method, Turn
from speakingparts.study.speakers import tables
from speakingparts.study.speakers.gold import Quotation, mark
from speakingparts.study.speakers.tables import SpeakerStudy
from speakingparts.study.speakers.training import read_corpora

STORIES = sorted((SAMPLE / "novels").glob("*.txt"))


def test_spelling_is_free_but_a_split_or_a_half_covered_quotation_costs():
    gold = [Quotation((Span(10 * n, 10 * n + 8),), who) for n, who in enumerate("AAAB")]
    ours = [("x", 0, 8), ("x", 10, 18), ("y", 20, 28), ("z", 30, 34)]
    turns = [Turn("w", 1, 0, who, "", 1, start, end) for who, start, end in ours]
    assert mark(gold, turns)["correct"].tolist() == [True, True, False, False]


@pytest.fixture(scope="module")
def pdnc(tmp_path_factory):
    """The sample's stories in PDNC's form, with the speakers that we find in them."""
    root = tmp_path_factory.mktemp("pdnc")
    for story in STORIES:
        work = speakingparts.read(story)
        folder = root / story.stem
        folder.mkdir()
        shutil.copy(story, folder / "novel_text.txt")
        people = ((c.name, set(c.names), c.gender[0].upper()) for c in work.characters)
        write_table(folder / "character_info.csv", ("Main Name", "Aliases", "Gender"), people)
        quotations = (([[t.start, t.end]], t.speaker, "Explicit") for t in work.turns)
        write_table(
            folder / "quotation_info.csv", ("quoteByteSpans", "speaker", "quoteType"), quotations
        )
    return [str(root)]


def test_litbank_is_read_without_excerpts_of_the_test_novels(pdnc, save, tmp_path):
    opening = " ".join(re.findall(r"\w+|\S", STORIES[0].read_text(encoding="utf-8"))[:200])
    for name, more in (("own", "It was n't late , " * 30), ("leak", opening)):
        save(f"quotations/tsv/{name}.txt", f'" Come , " said Ann .\n{more}')
        save(f"quotations/tsv/{name}.ann", "QUOTE\tQ1\t0\t0\t0\t3\tx\nATTRIB\tQ1\tAnn-0\n")
    _, (excerpt,) = read_corpora(pdnc, [tmp_path])
    assert excerpt.quotations[0].spans[0].of(excerpt.text) == "Come,"
    assert "“Come,” said Ann.\n\nIt wasn't late," in excerpt.text


def test_no_novel_is_scored_by_a_model_that_saw_it(pdnc, save, monkeypatch):
    seen, train = {}, tables.train

    def watched(examples, seed):
        model = train(examples, seed)
        seen[id(model)] = {example.name for example in examples}
        return model

    def checked(example, model, attributed=tables.attributed):
        assert {"again": STORIES[2].stem}.get(example.name, example.name) not in seen[id(model)]
        return attributed(example, model)

    monkeypatch.setattr(tables, "train", watched)
    monkeypatch.setattr(tables, "attributed", checked)
    text = re.sub(
        "(“.*?”)", r'<quote speaker="A">\1</quote>', STORIES[2].read_text(encoding="utf-8")
    )
    study = SpeakerStudy(
        pdnc,
        [],
        NovelSettings(),
        EvaluationSettings(cross_validate_speakers=True, speaker_folds=2),
    )
    marks, on_gold = study.cross_validate(
        {"again": save("again.xml", f"<doc><text>{text}</text></doc>")}
    )
    assert tables.speaker_tables(marks, {})["speakers"]["novels"].tolist() == [4, 4, 4]
    assert on_gold["work"].tolist() == ["again"]


def test_a_model_trained_by_a_user_can_be_used(pdnc, tmp_path):
    SpeakerStudy(pdnc, [], NovelSettings(), EvaluationSettings()).train().save(
        tmp_path / "own.json"
    )
    own, shipped = (
        read_novel(STORIES[0], Method.BEST, NovelSettings(speaker_model=m))
        for m in (str(tmp_path / "own.json"), None)
    )
    assert [t.text for t in own.turns] == [t.text for t in shipped.turns]
    assert [t.confidence for t in own.turns] != [t.confidence for t in shipped.turns]
