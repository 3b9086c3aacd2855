"""Stanza's models: loaded from the disk alone, and downloaded only when that fails."""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from speakingparts.errors import InputError
from speakingparts.files.pretrained import cannot_load

# Stanza leaves this out for a language or a tokenizer that has no need of it.
_OPTIONAL_PROCESSORS = {"mwt"}


@cache
def load_pipeline(folder: str | None, processors: tuple[str, ...], may_download: bool) -> Any:
    """Return a pipeline from a folder, or from Stanza's own.

    It is the pipeline that downloads, because `stanza.download` leaves out the coreference model
    and the transformer under it.
    """
    if not may_download:
        return _pipeline(folder, processors, download_method=None)
    with suppress(InputError):
        return _pipeline(folder, processors, download_method=None)
    return _pipeline(folder, processors, download_method="reuse_resources")


def _pipeline(folder: str | None, processors: tuple[str, ...], download_method: str | None) -> Any:
    import stanza

    try:
        pipeline = stanza.Pipeline(
            "en",
            processors=",".join(processors),
            model_dir=str(Path(folder).expanduser()) if folder else None,
            download_method=download_method,
            coref_use_zeros=False,
            logging_level="ERROR",
        )
    except ImportError as error:
        cause = f"Stanza lacks a library ({error})"
        remedy = "Install our extra `coref`, or take coref out of novels.stanza_processors"
        raise InputError("Stanza", cause, remedy) from error
    except Exception as error:  # Stanza's errors share no base class
        remedy = _remedy(error, folder, download_method)
        raise cannot_load(folder or "Stanza", "Stanza's models", error, remedy) from error
    if left_out := set(processors) - set(pipeline.processors) - _OPTIONAL_PROCESSORS:
        cause = f"Stanza's resources.json has no model for {', '.join(sorted(left_out))}"
        remedy = "Delete that file to get a newer one, or change novels.stanza_processors"
        raise InputError(folder or "Stanza", cause, remedy)
    return pipeline


def _remedy(error: Exception, folder: str | None, download_method: str | None) -> str:
    """For what is no fault of the network, the disk or the permissions."""
    if type(error).__name__ in ("PipelineRequirementsException", "UnsupportedProcessorError"):
        return "Change novels.stanza_processors: each has to exist, and to have those that it needs"
    where = "novels.stanza_dir" if folder else "Stanza's own folder"
    if isinstance(error, OSError) and not download_method:
        return f"Check {where}, or run the workflow once with a network, which fills it"
    return (
        f"A model in {where} is damaged, or for another version of Stanza. Delete it for a new one"
    )
