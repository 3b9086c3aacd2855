"""Short ways to write the texts that tests read."""

import csv
import io
import subprocess
import sys
import textwrap
from pathlib import Path

from speakingparts import Pipeline
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.model import Character, Gender, Kind, Method, Turn, Work

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "workflow/sample"
BIN = Path(sys.executable).parent


def screenplay(shorthand, indents=(0, 10, 16, 22)):
    """Lay out a script in which "ANN: Hello. (aside) Hi." stands for a cue and its speech."""
    action, dialogue, parenthetical, cue = (" " * width for width in indents)
    blocks = []
    for line in textwrap.dedent(shorthand).strip().splitlines():
        speaker, colon, speech = line.partition(": ")
        if colon and speaker[:2].isupper():
            parts = speech.replace(" (", "\n(").replace(") ", ")\n").splitlines()
            body = [(parenthetical if part[0] == "(" else dialogue) + part for part in parts]
            blocks.append("\n".join([cue + speaker, *body]))
        else:
            blocks.append(action + line)
    return "\n\n".join(blocks) + "\n"


def prose(text):
    """Make each line a paragraph."""
    return "\n\n".join(textwrap.dedent(text).strip().splitlines()) + "\n"


def work_of(shorthand, women=(), men=(), unnamed=(), method=Method.PUBLISHED):
    """Build a work from "Ann: Hello." lines. "--" is action and "==" starts a scene."""
    turns, scene, sub_scene = [], 1, 0
    for number, line in enumerate(textwrap.dedent(shorthand).strip().splitlines(), start=1):
        if line == "==":
            scene, sub_scene = scene + 1, 0
        elif line == "--":
            sub_scene += 1
        else:
            turns.append(Turn("example", scene, sub_scene, *line.split(": ", 1), number))
    genders = dict.fromkeys((turn.speaker for turn in turns), Gender.UNKNOWN)
    genders |= dict.fromkeys(women, Gender.FEMALE) | dict.fromkeys(men, Gender.MALE)
    characters = (Character(n, named=n not in unnamed, gender=g) for n, g in genders.items())
    return Work("example", Kind.SCREENPLAY, method, tuple(turns), tuple(characters))


def parse_text(text, kind, file_format=formats.TEXT):
    """Run a reader on a text that is in no file."""
    pipeline, document = Pipeline(), Document(Path("example.txt"), file_format, text)
    return pipeline.registry.choose(document, kind).read(document, pipeline.reading_steps)


def read_novel(path, method, settings, cache=None):
    """Parse a novel with these settings."""
    config = {"novels": settings} | ({"cache_dir": str(cache)} if cache else {})
    return Pipeline(method, config=config).parse(path, Kind.NOVEL)


def said(work):
    return [(turn.speaker, turn.text) for turn in work.turns]


def rows_of(source):
    text = source.read_text(encoding="utf-8") if isinstance(source, Path) else source
    return list(csv.DictReader(io.StringIO(text)))


def command(*arguments, **options):
    """Run the installed command."""
    line = [BIN / "speakingparts", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", **options)


def assert_same_tables(results, expected, tolerance=0.002):
    """Compare the CSV files of two runs: text exactly, and numbers to a tolerance."""
    import pandas as pd

    names = [{f.relative_to(r) for f in r.rglob("[!.]*.csv")} for r in (results, expected)]
    assert names[0] == names[1] != set()
    for name in names[0]:
        tables = (pd.read_csv(root / name) for root in (results, expected))
        pd.testing.assert_frame_equal(*tables, atol=tolerance, rtol=0, obj=str(name))
