"""Figures and pages for people."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def read_toml(name: str) -> dict[str, Any]:
    """Return one of this package's files of words and figures."""
    return tomllib.loads(Path(__file__).with_name(name).read_text("utf-8"))
