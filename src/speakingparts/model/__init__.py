"""The one shape that every reader produces and every analysis takes."""

from speakingparts.model.characters import Character, Clue, ClueKind, Gender
from speakingparts.model.turns import Place, Turn
from speakingparts.model.work import Kind, Method, Unreadable, Work, Works

__all__ = [
    "Character",
    "Clue",
    "ClueKind",
    "Gender",
    "Kind",
    "Method",
    "Place",
    "Turn",
    "Unreadable",
    "Work",
    "Works",
]
