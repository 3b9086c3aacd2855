"""Why a pretrained model could not be had. Libraries wrap the real cause in their own errors."""

import errno
from collections.abc import Iterator
from pathlib import Path

from speakingparts.errors import InputError

_NO_NETWORK = "Check the network and any proxy, and run again"
# By the names of classes, since each library has its own and none need be imported for this.
_REMEDIES = {
    "GatedRepoError": "Accept the model's terms on its page, and sign in with `hf auth login`",
    "RepositoryNotFoundError": "Check its name. For a private one, sign in with `hf auth login`",
    "HFValidationError": "There is no such folder, and no hub has such a name. Check it",
    "ImportError": "Install the library that it needs",
    "MemoryError": "Free some memory, or choose a smaller model",
    "PermissionError": "Check the permissions of that folder",
    "ConnectionError": _NO_NETWORK,
    "Timeout": _NO_NETWORK,
    "TransportError": _NO_NETWORK,
}
_OFFLINE = (
    "Its files are not all in the cache, and downloads are off (HF_HUB_OFFLINE, or a cluster's "
    "job). Load it once with a network, or give its local folder"
)


def cannot_load(name: str, what: str, error: Exception, otherwise: str = "") -> InputError:
    """Say that `what` cannot be loaded, with the remedy for the real cause, or `otherwise`."""
    if not otherwise and Path(name).exists():
        otherwise = "Check that this folder holds a whole model of that kind"
    elif not otherwise:
        otherwise = "Check that it is a model of that kind. If it is, delete it from the cache"
    said = next(iter(str(error).strip().splitlines()), type(error).__name__)
    return InputError(name, f"{what} cannot be loaded ({said})", _remedy(error) or otherwise)


def _remedy(error: BaseException) -> str | None:
    chain = list(_causes(error))
    kinds = {kind.__name__ for one in chain for kind in type(one).__mro__}
    responses = (getattr(one, "response", None) for one in chain)
    status = max(getattr(response, "status_code", None) or 0 for response in responses)
    if any(getattr(one, "errno", None) in (errno.ENOSPC, errno.EDQUOT) for one in chain):
        return "The disk is full. Free some space and run again"
    if "OfflineModeIsEnabled" in kinds:  # which is a ConnectionError too
        return _OFFLINE
    if status == 429 or status >= 500:
        return f"Its server is busy or down (HTTP {status}). Try later"
    if remedy := next((_REMEDIES[kind] for kind in _REMEDIES if kind in kinds), None):
        return remedy
    return _OFFLINE if "LocalEntryNotFoundError" in kinds else None


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
