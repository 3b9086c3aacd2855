"""Who says what in transcripts, screenplays and novels: character voices and the Bechdel test.

The public interface is `read`, `score_bechdel`, `compare_voices` and `embed`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from speakingparts.api import compare_voices, embed, read, score_bechdel

__all__ = ["compare_voices", "embed", "read", "score_bechdel"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that importing one module does not import every reader.
    if name in __all__:
        return getattr(import_module("speakingparts.api"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*globals(), *__all__]
