"""The one shape that every reader produces and every analysis takes."""

from speakingparts.model.characters import Character, Clue, ClueKind, Gender
from speakingparts.model.outcomes import Finding, Ruling
from speakingparts.model.turns import Place, Turn
from speakingparts.model.work import Kind, Method, Unreadable, Work, Works

__all__ = [
    "Character",
    "Clue",
    "ClueKind",
    "Finding",
    "Gender",
    "Kind",
    "Method",
    "Place",
    "Ruling",
    "Turn",
    "Unreadable",
    "Work",
    "Works",
]
