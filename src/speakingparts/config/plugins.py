"""Steps and readers of a user's own, which a config names as `module:attribute`."""

import pkgutil
import sys
from pathlib import Path
from typing import Any

from speakingparts.errors import InputError


def is_import_path(name: str) -> bool:
    """Tell `module:attribute` from the name of one of our own steps."""
    return ":" in name


def import_object(name: str) -> Any:
    """Import it from an installed package or from the current folder. A class is instantiated."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        remedy = "Write module:attribute, for a module that is installed or in the current folder"
        raise InputError(name, f"It cannot be imported ({error})", remedy) from error
    return found() if isinstance(found, type) else found


def source_file(name: str) -> Path | None:
    """Return the file of the module that `module:attribute` names."""
    import_object(name)
    file = getattr(sys.modules.get(name.partition(":")[0]), "__file__", None)
    return Path(file) if file else None
