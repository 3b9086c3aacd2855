"""Scripts of any length whose speakers have just the habits that a test gives them."""

import random

from examples import work_of

_THINGS = "rope sail pump lamp chart kettle anchor ladder bucket hatch net oar stove mast".split()  # noqa: SIM905
_SAYINGS = (
    "I don't like the {} at all.",
    "The {} is on the deck.",
    "We can't find the {} today.",
    "It's a heavy {} for a small boat.",
    "You left the {} in the rain.",
    "Where is the old {}?",
)


def plainly(line):
    return line


def formally(line):
    return line.replace("don't", "do not").replace("can't", "cannot").replace("It's", "It is")


def fussily(line):
    return f"Goodness gracious, {line[0].lower()}{line[1:]}"


def chatter(scenes=20, heading="==", seed=0, **manners):
    """Return shorthand in which each speaker has six lines a scene, said in their manner."""
    chance, lines = random.Random(seed), []
    for scene in range(scenes):
        lines.append(heading.format(scene + 1))
        for _ in range(6):
            for name, manner in manners.items():
                said = " ".join(
                    chance.choice(_SAYINGS).format(chance.choice(_THINGS)) for _ in range(2)
                )
                lines.append(f"{name}: {manner(said)}")
    return "\n".join(lines)


def talk(scenes=20, seed=0, **manners):
    """Return the same as a work."""
    return work_of(chatter(scenes, seed=seed, **manners))
