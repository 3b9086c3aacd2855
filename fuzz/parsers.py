"""Fuzz a family of our parsers with atheris. Every input has to give a work or our own error.

Usage: python fuzz/parsers.py FAMILY FOLDER SEEDS... [libFuzzer's options, as -max_total_time=600]

SEEDS are files, or folders of them; those of the family are used. FOLDER keeps the inputs that
reached new code, and under `findings` one input for each place that crashed or was slow.
"""

import contextlib
import hashlib
import io
import sys
import time
import traceback
import zipfile
from pathlib import Path

import atheris

# Only our own code guides the search. Regular expressions are left as they are, for speed.
with atheris.instrument_imports(include=["speakingparts"]):
    from speakingparts.errors import SpeakingPartsError
    from speakingparts.pipeline import Pipeline

BY_SUFFIX = {
    "subtitles": {".srt", ".vtt", ".ass"},
    "documents": {".rtf", ".docx", ".odt", ".epub", ".celtx", ".fadein", ".highland", ".trelby"},
    "pdf": {".pdf"},
}
KINDS = ("screenplay", "play", "novel", "transcript")
MOST_BYTES = 6000
# Instrumented code is several times slower, and an ordinary input takes a few hundredths.
MOST_SECONDS = 2
# An archive is fuzzed unpacked, since hardly any change to its bytes would leave it an archive.
MEMBER = b"\n--member "


def as_input(file: Path) -> bytes:
    """Return a line with the file's suffix, and then its content."""
    content = file.read_bytes()
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            members = (name.encode() + b"\n" + archive.read(name) for name in archive.namelist())
            content = MEMBER + MEMBER.join(members)
    return (file.suffix.encode() + b"\n" + content)[:MOST_BYTES]


def as_file(data: bytes, folder: Path) -> Path:
    """Write the file that an input stands for."""
    suffix, _, content = data.partition(b"\n")
    if content.startswith(MEMBER):
        members = dict(part.partition(b"\n")[::2] for part in content.split(MEMBER)[1:])
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, member in members.items():
                archive.writestr(zipfile.ZipInfo(name.decode("latin-1") or "member"), member)
        content = packed.getvalue()
    is_suffix = suffix[:1] == b"." and suffix[1:].isalpha() and len(suffix) < 10
    file = folder / f"input{suffix.decode() if is_suffix else '.txt'}"
    file.write_bytes(content)
    return file


def family_of(file: Path, pipeline: Pipeline) -> str:
    """Return the family whose parsers read a seed, or nothing if it is refused."""
    for family, suffixes in BY_SUFFIX.items():
        if file.suffix in suffixes:
            return family
    with contextlib.suppress(SpeakingPartsError):
        return pipeline.parse(file).kind
    return ""


def fault_of(file: Path, kind: str | None, pipeline: Pipeline) -> str:
    """Read a file, and name what went wrong, if anything."""
    started = time.process_time()
    try:
        pipeline.read(file, kind)
    except SpeakingPartsError:
        pass
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if "speakingparts" in frame.filename][-1]
        return f"{type(error).__name__}-{Path(ours.filename).stem}-{ours.lineno}"
    seconds = time.process_time() - started
    return f"slow-{seconds:.0f}s" if seconds > MOST_SECONDS else ""


def main(family: str, folder: Path, seeds: list[Path], options: list[str]) -> None:
    """Run until libFuzzer's options say so. A finding does not stop the search."""
    pipeline = Pipeline()
    corpus, findings = folder / "corpus", folder / "findings"
    for part in (corpus, findings):
        part.mkdir(parents=True, exist_ok=True)
    for seed in (file for path in seeds for file in (path, *path.rglob("*")) if file.is_file()):
        data = as_input(seed)
        if family_of(as_file(data, folder), pipeline) == family:
            (corpus / hashlib.sha1(data).hexdigest()).write_bytes(data)

    def try_input(data: bytes) -> None:
        file = as_file(data, folder)
        # Half of the inputs have their kind detected. The others reach the parser regardless.
        kind = family if family in KINDS and len(data) % 2 else None
        if fault := fault_of(file, kind, pipeline):
            file.replace(findings / f"{fault}-{kind}{file.suffix}")

    limits = [f"-max_len={MOST_BYTES}", "-len_control=0", f"-artifact_prefix={findings}/"]
    atheris.Setup([sys.argv[0], str(corpus), *limits, "-timeout=120", *options], try_input)
    atheris.Fuzz()


if __name__ == "__main__":
    flags = [argument for argument in sys.argv[1:] if argument.startswith("-")]
    plain = [argument for argument in sys.argv[1:] if argument not in flags]
    if len(plain) < 3 or plain[0] not in (*KINDS, *BY_SUFFIX):
        sys.exit(f"{__doc__}\nFamilies: {', '.join([*KINDS, *BY_SUFFIX])}")
    main(plain[0], Path(plain[1]), [Path(seed) for seed in plain[2:]], flags)
