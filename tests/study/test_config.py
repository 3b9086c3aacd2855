import tomllib

import pytest
import yaml
from examples import ROOT

from speakingparts.errors import InputError
from speakingparts.settings import Settings
from speakingparts.config.schema import Config, validate

SHIPPED = yaml.safe_load((ROOT / "config.yaml").read_text())
SERIES = {"name": "a", "kind": "transcript", "path": "a.csv"}


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"data_dri": "x"}, r"Unknown key data_dri \(did you mean data_dir\?\)"),
        ({"gender": {"certanty": 0.8}}, r"gender.certanty \(did you mean certainty\?\)"),
        ({"corpora": [{**SERIES, "speaker": []}]}, r"corpora.0.speaker \(did you mean speakers"),
        ({"corpora": [{**SERIES, "kind": "film"}]}, "'transcript', 'screenplay', 'novel'"),
        ({"corpora": [SERIES, SERIES]}, "'a' is listed twice"),
        ({"corpora": [{**SERIES, "curve_pairs": [["A", "B"]]}]}, "speakers lacks"),
        ({"gender": {"certainty": 70}}, "gender.certainty: .* less than or equal to 1"),
    ],
)
def test_mistakes_are_explained(values, message):
    with pytest.raises(InputError, match=message):
        validate(values)


def test_numbers_from_the_command_line_arrive_as_text():
    assert validate({"gender": {"certainty": "0.9"}}).gender.certainty == 0.9


def test_the_shipped_config_lists_every_setting_at_its_default():
    assert SHIPPED.keys() == Config.model_fields.keys()
    for name, default in Config():
        if isinstance(default, Settings):
            assert SHIPPED[name] == default.model_dump(mode="json")


def test_the_conda_environment_has_the_packages_pinned_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    environment = yaml.safe_load((ROOT / "envs/environment.yaml").read_text())
    assert environment["dependencies"][-1]["pip"] == project["dependencies"]
