"""Trained models as JSON with a format version. They are plain data, never pickles."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from speakingparts.errors import InputError
from speakingparts.files.atomic import write_text
from speakingparts.files.text import read_text

FORMAT_VERSION = 1


def save_model(
    path: Path | str, kind: str, content: Mapping[str, Any], compact: bool = False
) -> None:
    """Write a model of a kind."""
    model = {"speakingparts": kind, "format": FORMAT_VERSION, **content}
    text = json.dumps(model, separators=(",", ":")) if compact else json.dumps(model, indent=1)
    write_text(path, text + "\n")


def load_model(path: Path, kind: str) -> dict[str, Any]:
    """Read what `save_model` wrote."""
    try:
        model = json.loads(read_text(path))
    except ValueError:
        model = None
    if not isinstance(model, dict) or model.pop("speakingparts", None) != kind:
        raise InputError(
            path, f"It is not a {kind} model", "Give the JSON file that training wrote"
        )
    if model.pop("format") > FORMAT_VERSION:
        raise InputError(path, "A later release wrote it", "Upgrade speakingparts")
    if shortfall := model.get("not_enough_data"):
        raise InputError(path, "It holds no model", shortfall.rstrip("."))
    return model
