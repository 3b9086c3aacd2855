"""Who says what in transcripts, screenplays, plays and novels: voices and the Bechdel test.

What `__all__` lists is the public interface.
"""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from speakingparts.api import (
        compare_groups,
        compare_voices,
        compare_works,
        describe_voices,
        embed,
        read,
        read_all,
        score_all,
        score_bechdel,
    )
    from speakingparts.bechdel.verdict import Verdict
    from speakingparts.model import Character, Turn, Work
    from speakingparts.pipeline import Pipeline
    from speakingparts.readers.protocols import Reader

__all__ = [
    "Character",
    "Pipeline",
    "Reader",
    "Turn",
    "Verdict",
    "Work",
    "compare_groups",
    "compare_voices",
    "compare_works",
    "describe_voices",
    "embed",
    "read",
    "read_all",
    "score_all",
    "score_bechdel",
]

# Libraries read these as they are imported, and would otherwise report to their makers: ONNX
# Runtime its sessions, the hub's clients their callers and transfers, and transformers the name
# of each model that it would like converted.
for _switch in (
    "ORT_DISABLE_TELEMETRY",
    "HF_HUB_DISABLE_TELEMETRY",
    "DISABLE_SAFETENSORS_CONVERSION",
):
    os.environ.setdefault(_switch, "1")

# The module of each class. The functions are in `api`.
_MODULES = {
    "Character": "model",
    "Pipeline": "pipeline",
    "Reader": "readers.protocols",
    "Turn": "model",
    "Verdict": "bechdel.verdict",
    "Work": "model",
}


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that importing one module does not import every reader.
    if name in __all__:
        return getattr(import_module(f"speakingparts.{_MODULES.get(name, 'api')}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
