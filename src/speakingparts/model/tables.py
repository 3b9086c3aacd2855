"""A table of results, or the reason why there is none."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    import pandas as pd

    from speakingparts.errors import NotEnoughDataError

Table: TypeAlias = "pd.DataFrame | NotEnoughDataError"
