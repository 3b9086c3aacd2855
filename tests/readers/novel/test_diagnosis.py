import json
import random
import string
import textwrap
from pathlib import Path

import pytest
from examples import SAMPLE, parse_text, screenplay

from speakingparts.errors import InputError
from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.readers.novel.faults import Fault
from speakingparts.readers.novel.reader import fit

STORY = (SAMPLE / "novels/the_orchard_map.txt").read_text(encoding="utf-8")
SPEECHES = [
    "Is the hull still letting in water?",
    "A little, by the stern.",
    "Then we shall give it a second coat.",
    "The tar is nearly gone, Anna.",
    "There is another tin in the locker.",
    "I will warm it.",
]
CUED = [(("Anna", "Ruth")[i % 2], speech) for i, speech in enumerate(SPEECHES)]
BEATS = [
    "Anna finds the boat and decides to mend it",
    "Ruth refuses to help her, and they quarrel",
    "A storm takes the roof off the boathouse",
    "Anna and Ruth sail to the island together",
]


def lines(form, items):
    return "\n".join(form.format(item, n=n) for n, item in enumerate(items, start=1))


def noise(letters):
    chance = random.Random(1)
    return " ".join("".join(chance.choices(letters, k=chance.randint(2, 9))) for _ in range(300))


NOT_STORIES = [
    (Fault.EMPTY, " \n"),
    (Fault.OUTLINE, "# The Boat\n\n" + lines("- {}.", BEATS)),
    (Fault.OUTLINE, lines("{n}. {}.\n", BEATS)),
    (Fault.OUTLINE, lines("– {}.\n", BEATS)),
    (Fault.OUTLINE, lines("* {}", [*BEATS, 'Ruth says "Never again" and leaves'])),
    (Fault.OUTLINE, lines("• {}, which takes her\n  the whole of the summer.", BEATS)),
    (Fault.OUTLINE, lines('* {}. Key line: "Never again."', BEATS)),
    (Fault.OUTLINE, lines("Beat {n} (p. {n}0): {}.", BEATS)),
    (Fault.OUTLINE, lines("## Act {n}\n\n{}.\n", BEATS)),
    (Fault.OUTLINE, lines("Chapter {n}\n{}.\n", BEATS)),
    (Fault.OUTLINE, "THE BOAT: A Synopsis\n\n" + ". ".join(BEATS) + "."),
    (Fault.OUTLINE, "flour\neggs\nlamp oil\nrope\ntar\nbrushes"),
    (Fault.CODE, 'import os\n\ndef greet(name):\n    """Say it."""\n    text = "Hello, Anna"\n    return text\n'),
    (Fault.CODE, 'function greet() {\n  const who = "Anna";\n  console.log(who);\n}\n'),
    (Fault.CODE, 'name: "Anna"\nboat:\n  length: 12\n  colour: "Green"\n'),
    (Fault.CODE, "/* Count the boats that are in\n   the harbour at this hour.  */\nextern int count_boats (int at_hour);\n"),
    (Fault.NO_NARRATION, 'The Harbour Board (the "Board") may move any boat that is in the way of the ferry. ' * 15),
    (Fault.CUES, lines("'''{0[0]}:''' {0[1]}", CUED)),
    (Fault.LOG, lines('2024-03-0{n} 10:00:0{n} INFO user "Anna" {}', ["signed in"] * 5)),
    (Fault.MARKUP, '<?xml version="1.0"?>\n<beats>\n' + lines("<b n='{n}'>{}</b>", BEATS) + "\n</beats>"),
    (Fault.MARKUP, lines("<row><id>{n}</id><sku>{}</sku></row>", ["qx"] * 90)),
    (Fault.JSON, json.dumps({"title": "The Boat", "beats": BEATS})),
    (Fault.JSON, json.dumps([{"text": speech} for speech in SPEECHES], indent=2)),
    (Fault.NUMBERS, "Year Depth\n" + lines("199{n}  {n}.5  {}", [12, 14, 9, 30])),
    (Fault.NUMBERS, lines("{n},{},0.{n}", [12, 14, 9, 30])),
    (Fault.TABLE, lines("| {n} | {} | open |", BEATS)),
    (Fault.SUBTITLES, lines("{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{}\n", SPEECHES)),
    (Fault.SUBTITLES, lines("[00:0{n}] {}", SPEECHES)),
    (Fault.BARE_DIALOGUE, lines("{}", SPEECHES)),
    (Fault.BARE_DIALOGUE, lines("- {}", SPEECHES)),
    (Fault.BARE_DIALOGUE, lines("“{}”\n", SPEECHES)),
    (Fault.CUES, lines("{0[0]}: {0[1]}", CUED)),
    (Fault.CUES, lines('{0[0]}: "{0[1]}"', CUED)),
    (Fault.CUES, lines("_{0[0]}._ {0[1]}\n", CUED)),
    (Fault.CUES, lines("[00:0{n}] {0[0]}: {0[1]}", CUED)),
    (Fault.CUES, screenplay("\n".join(f"{name.upper()}: {speech}" for name, speech in CUED))),
    (Fault.GARBAGE, noise(string.ascii_lowercase)),
    (Fault.GARBAGE, noise(string.ascii_letters + string.punctuation)),
    (Fault.GARBAGE, lines("(cid:{n})(cid:{})", range(40))),
    (Fault.GARBAGE, " ".join(STORY[:900])),
    (Fault.NO_SENTENCES, "rope tar oar keel mast sail rudder anchor cleat tiller " * 9),
    (Fault.NOT_ENGLISH, "« Il pleut », dit Anne. Elle ferma la porte et ne dit plus rien de la nuit."),
    (Fault.NOT_ENGLISH, "„Es regnet“, sagte Anna. Sie schloss die Tür und setzte sich auf den Stuhl."),
    (Fault.NOT_ENGLISH, "Анна закрыла дверь и села у окна."),
    (Fault.NOT_ENGLISH, "「雨だ」とアンナは言った。"),
    (Fault.NOT_ENGLISH, "Mvua ilinyesha usiku kucha, na Anna akafunga mlango wa nyumba yake. " * 5),
    (Fault.UNMARKED_SPEECH, lines("{0[1]} {0[0]} said.\n", CUED)),
    (Fault.UNMARKED_SPEECH, lines("<<{0[1]}>> said {0[0]}.\n", CUED)),
    (Fault.UNMARKED_SPEECH, STORY.replace("“", "").replace("”", "")),
    (Fault.MISDECODED, STORY.encode().decode("cp1252", "replace")),
    (Fault.MISDECODED, STORY.encode().decode("mac-roman")),
    (Fault.MISDECODED, STORY.encode("cp1252").decode("utf-8", "replace")),
]  # fmt: skip
QUIET = "Anna walked down to the quay. She said that she would wait, and Ruth asked the way."
STORIES_WITHOUT_DIALOGUE = [
    "Anna waited.",
    QUIET,
    "The old woman rowed out at dawn. She did not come back until the lamps were lit.",
    textwrap.fill(f"{QUIET} " * 20, 50),
    "I woke early.\nI went down to the quay.\nWhere was the boat?\nI sat down.\nRuth came at noon.",
    f"{QUIET} She had a list:\n\n- flour\n- eggs\n- rope\n\n{QUIET}",
    f"Monday.\n\n{QUIET}\n\nTuesday.\n\n{QUIET}\n\n" * 3,
    f"Dear Ruth,\n\n{QUIET}\n\nAnna\n\nDear Anna,\n\n{QUIET}\n\nRuth\n\n" * 3,
    lines("Chapter {n}\n\n{}\n", [QUIET] * 5),
]


@pytest.mark.parametrize(
    ("fault", "text"), NOT_STORIES, ids=[fault.name for fault, _ in NOT_STORIES]
)
def test_what_is_no_story_is_refused_with_its_cause(fault, text):
    with pytest.raises(InputError) as refusal:
        parse_text(text, "novel")
    assert refusal.value.reason == f"{fault.cause}. {fault.remedy}."


@pytest.mark.parametrize("text", STORIES_WITHOUT_DIALOGUE, ids=range(len(STORIES_WITHOUT_DIALOGUE)))
def test_a_story_without_dialogue_is_read_and_says_so(text):
    work = parse_text(text, "novel")
    assert work.turns == ()
    assert "has no dialogue" in work.notes[-1]


def test_a_notice_is_no_story():
    with pytest.raises(InputError, match="no narration"):
        parse_text("The gate is open at night. The key is in the box.", "novel")


def test_garbled_apostrophes_alone_do_no_harm():
    assert len(parse_text('"It isnâ€™t late," said Anna.', "novel").turns) == 1


def test_prose_fits_better_than_data_and_less_than_any_structure():
    def fit_of(text):
        return fit(Document(Path("a.txt"), formats.TEXT, text))

    assert fit_of("") == fit_of(json.dumps({"beats": BEATS})) == 0.05
    assert 0.35 < fit_of(STORY) <= 0.45
