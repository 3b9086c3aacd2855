"""The five labels that a screenplay's lines can have."""

from enum import StrEnum

from speakingparts.files.lines import Line


class Label(StrEnum):
    """The line labels of the thesis (3.2)."""

    SLUG = "S"
    ACTION = "N"
    CUE = "C"
    DIALOGUE = "D"
    OTHER = "M"


# Loops over every line use these. In Python 3.11, `Label.CUE` takes ten times as long as a name.
SLUG, ACTION, CUE, DIALOGUE, OTHER = Label


Labelled = list[tuple[Line, Label]]
