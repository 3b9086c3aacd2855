"""How the processor time for reading a novel grows with its characters and its quotations.

Usage: python benchmarks/growth.py [SIZE]

Each made-up novel is read at SIZE (default 300) and at ten times that.
"""

import random
import sys
import time
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import speakingparts

_FIRST_NAMES = ("Ada", "Ben", "Cora", "David", "Edith", "Fred", "Grace", "Hugh", "Irene", "Jack")
_SYLLABLES = [first + rest for first, rest in product("bdfhkmprt", ("al", "en", "or"))]
_SURNAMES = ["".join(parts).title() for parts in product(_SYLLABLES, repeat=3)]
_WORDS = ("we", "need", "the", "rope", "and", "a", "lamp", "before", "it", "is", "dark", "outside")
_PER_CHAPTER = 40


def _sentence(dice: random.Random) -> str:
    return " ".join(dice.choices(_WORDS, k=8)).capitalize()


def many_characters(count: int) -> str:
    """Each character comes in, and talks to an earlier one."""
    dice = random.Random(0)
    names = [f"{dice.choice(_FIRST_NAMES)} {name}" for name in dice.sample(_SURNAMES, count)]
    paragraphs = []
    for number, name in enumerate(names):
        if number % _PER_CHAPTER == 0:
            paragraphs.append(f"Chapter {number // _PER_CHAPTER + 1}")
        paragraphs.append(f"The door opened and {name} walked in.")
        for speaker in (name, names[dice.randrange(number + 1)]):
            paragraphs.append(f"“{_sentence(dice)},” said {speaker}.")
    return "\n\n".join(paragraphs)


def one_paragraph(count: int) -> str:
    """Two people talk, and the text has no breaks."""
    dice = random.Random(0)
    return " ".join(
        f"“{_sentence(dice)}.”" if i % 3 else f"“{_sentence(dice)},” said {_FIRST_NAMES[i % 2]}."
        for i in range(count)
    )


def _seconds(text: str) -> float:
    with TemporaryDirectory() as folder:
        path = Path(folder, "novel.txt")
        path.write_text(text, encoding="utf-8")
        start = time.process_time()
        speakingparts.read(path, "novel")
        return time.process_time() - start


def main(size: str = "300") -> None:
    """Print a Markdown table."""
    _seconds(many_characters(10))  # loads the libraries, the dictionary and the model
    print("| Novel | Size | Seconds | At ten times the size | Ratio |\n|---|---|---|---|---|")
    for write in (many_characters, one_paragraph):
        small, large = (_seconds(write(times * int(size))) for times in (1, 10))
        print(f"| `{write.__name__}` | {size} | {small:.2f} | {large:.2f} | {large / small:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
