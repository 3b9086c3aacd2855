"""The base of every group of settings. Each package declares its own beside its code."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

DECIMAL_COMMA = BeforeValidator(lambda v: v.replace(",", ".") if isinstance(v, str) else v)
Share = Annotated[float, Field(ge=0, le=1), DECIMAL_COMMA]
ProperShare = Annotated[float, Field(gt=0, lt=1), DECIMAL_COMMA]
# Fit for a file name and a wildcard.
Name = Annotated[str, Field(pattern=r"^[A-Za-z0-9][\w-]*$")]


class Settings(BaseModel):
    """Immutable, and strict about unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
