"""A dialogue written in any format is read back with the same turns."""

import office_files as write
import pytest
from examples import said
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from office_files import P

from speakingparts import Pipeline

WORDS = st.sampled_from(["rope", "the", "tide", "isn’t", "here", "we", "café", "&", "{a}", "a<b"])
SPEECH = st.lists(WORDS, min_size=1, max_size=24).map(lambda words: f"Oh, {' '.join(words)}.")
# Each speech's parts, between which a parenthetical stands, and what comes before its cue.
DIALOGUE = st.lists(
    st.tuples(
        st.lists(SPEECH, min_size=1, max_size=2), st.sampled_from(["", "", "action", "slug"])
    ),
    min_size=6,
    max_size=10,
)
SPEAKERS = ("ZOË", "MRS. HALE")
INDENTS = {"Character": 22, "Parenthetical": 16, "Dialogue": 10}
WORD_PROCESSORS = [write.docx, write.odt, write.rtf]
SCREENWRITERS = [write.celtx, write.fade_in, write.trelby, write.fountain, write.highland]
quickly = settings(max_examples=12, phases=[Phase.generate])


def script_of(dialogue):
    """Return the paragraphs, and the heading, speaker and text of each turn."""
    paragraphs, turns, slug = [], [], ""
    for number, (parts, before) in enumerate(dialogue):
        if before == "slug" or not slug:
            slug = f"INT. HUT {number} - DAY"
            paragraphs.append(P(slug, "Scene Heading"))
        if before:
            paragraphs.append(P("The door bangs in the wind.", "Action"))
        paragraphs += [P(SPEAKERS[number % 2], "Character"), P(parts[0], "Dialogue")]
        for part in parts[1:]:
            paragraphs += [P("(softly)", "Parenthetical"), P(part, "Dialogue")]
        turns += [(slug, SPEAKERS[number % 2], part) for part in parts]
    return paragraphs, turns


def by_indents(paragraphs):
    return [P(p.text, indent=INDENTS.get(p.style, 0)) for p in paragraphs]


def by_tabs_and_empty_lines(paragraphs):
    lines = []
    for p in paragraphs:
        if p.style not in ("Dialogue", "Parenthetical"):
            lines.append("")
        lines.append("\t" * (INDENTS.get(p.style, 0) // 5) + p.text)
    return lines


def by_centring(paragraphs):
    return [P(p.text, centred=p.style in ("Character", "Parenthetical")) for p in paragraphs]


@pytest.fixture(scope="module")
def parse(tmp_path_factory):
    pipeline, folder = Pipeline(), tmp_path_factory.mktemp("formats")

    def written_and_parsed(writer, paragraphs):
        path = folder / f"work.{writer.__name__}"
        path.write_bytes(writer(paragraphs))
        return pipeline.parse(path)

    return written_and_parsed


def outline(work):
    return work.kind, [(turn.heading, turn.speaker, turn.text) for turn in work.turns]


@pytest.mark.parametrize("writer", WORD_PROCESSORS + SCREENWRITERS)
@quickly
@given(DIALOGUE)
def test_a_screenplay_by_its_marks(parse, writer, dialogue):
    paragraphs, turns = script_of(dialogue)
    assert outline(parse(writer, paragraphs)) == ("screenplay", turns)


@pytest.mark.parametrize("layout", [by_indents, by_tabs_and_empty_lines, by_centring])
@pytest.mark.parametrize("writer", WORD_PROCESSORS)
@quickly
@given(DIALOGUE)
def test_a_screenplay_by_its_layout(parse, writer, layout, dialogue):
    paragraphs, turns = script_of(dialogue)
    assert outline(parse(writer, layout(paragraphs))) == ("screenplay", turns)


@pytest.mark.parametrize("writer", [*WORD_PROCESSORS, write.epub])
@quickly
@given(DIALOGUE)
def test_a_screenplay_with_no_layout(parse, writer, dialogue):
    paragraphs, turns = script_of(dialogue)
    assert outline(parse(writer, [p.text for p in paragraphs])) == ("screenplay", turns)


@pytest.mark.parametrize("writer", [*WORD_PROCESSORS, write.epub])
@quickly
@given(st.lists(SPEECH, min_size=4, max_size=8))
def test_a_story(parse, writer, speeches):
    turns = [(("Anna", "Ruth")[i % 2], speech[:-1] + ",") for i, speech in enumerate(speeches)]
    work = parse(writer, [f"“{text}” said {name}." for name, text in turns])
    assert (work.kind, said(work)) == ("novel", turns)


@pytest.mark.parametrize("writer", [*WORD_PROCESSORS, write.epub])
@quickly
@given(st.lists(SPEECH, min_size=4, max_size=8))
def test_a_transcript(parse, writer, speeches):
    turns = [(("Anna", "Ruth")[i % 2], speech) for i, speech in enumerate(speeches)]
    work = parse(writer, [f"{name}:\t{text}" for name, text in turns])
    assert (work.kind, said(work)) == ("transcript", turns)
