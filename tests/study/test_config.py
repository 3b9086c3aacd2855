import pytest
import yaml
from examples import ROOT

from speakingparts.config.schema import Config, validate
from speakingparts.errors import InputError, SpeakingPartsError
from speakingparts.settings import Settings
from speakingparts.study.plan import Plan

SHIPPED = yaml.safe_load((ROOT / "config.yaml").read_text())
SERIES = {"name": "a", "kind": "transcript", "path": "a.csv"}


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"data_dri": "x"}, r"Unknown key data_dri \(did you mean data_dir\?\)"),
        ({"gender": {"certanty": 0.8}}, r"gender.certanty \(did you mean certainty\?\)"),
        ({"corpora": [{**SERIES, "speaker": []}]}, r"corpora.0.speaker \(did you mean speakers"),
        ({"pipelines": {"best": {"praser": "x"}}}, r"pipelines.best.praser \(did you mean parser"),
        ({"corpora": [SERIES, SERIES]}, "'a' is listed twice"),
        ({"corpora": [{**SERIES, "curve_pairs": [["A", "B"]]}]}, "speakers lacks"),
        ({"gender": {"certainty": 70}}, "gender.certainty: .* less than or equal to 1"),
    ],
)
def test_mistakes_are_explained(values, message):
    with pytest.raises(InputError, match=message):
        validate(values)


def test_a_corpus_of_an_unknown_kind_is_refused_with_the_kinds_that_there_are(tmp_path):
    with pytest.raises(
        SpeakingPartsError, match=r"no kind 'film'. Choose from novel, .*screenplay"
    ):
        Plan({"corpora": [{**SERIES, "kind": "film"}]}, tmp_path)


def test_numbers_from_the_command_line_arrive_as_text():
    assert validate({"gender": {"certainty": "0.9"}}).gender.certainty == 0.9


def test_the_shipped_config_lists_every_setting_at_its_default():
    assert SHIPPED.keys() == Config.model_fields.keys()
    for name, default in Config():
        if isinstance(default, Settings):
            assert SHIPPED[name] == default.model_dump(
                mode="json", exclude_none=name == "pipelines"
            )
