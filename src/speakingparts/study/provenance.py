"""What a run's results came from: versions, models, seeds and inputs."""

import json
import platform
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from packaging.requirements import Requirement

from speakingparts.study.given import CHECKSUMS, Checksums

FORMAT_VERSION = 1


def provenance(
    study: Mapping[str, Any], models: Iterable[str], inputs: Iterable[str]
) -> dict[str, Any]:
    """`study` has the `config` and the `corpora`. `models` are what `download_model` wrote."""
    sections = study["config"].items()
    return {
        "format": FORMAT_VERSION,
        "versions": {"python": platform.python_version(), **_versions()},
        "models": [json.loads(Path(model).read_bytes()) for model in models],
        "seeds": {key: part["seed"] for key, part in sections if "seed" in _keys(part)},
        **study,
        "sha256": Checksums(CHECKSUMS).of(inputs),
    }


def _keys(section: object) -> Iterable[str]:
    return section if isinstance(section, dict) else ()


def _versions() -> dict[str, str]:
    names, versions = ["speakingparts"], {}
    with suppress(metadata.PackageNotFoundError):
        needs = metadata.requires("speakingparts") or []
        names += [Requirement(need).name for need in needs if "extra ==" not in need]
    for name in names:
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return versions
