"""A screenplay in any format to a Work."""

from speakingparts.errors import InputError
from speakingparts.files.documents import Document
from speakingparts.model import Kind, Work
from speakingparts.readers.assembly import work_of
from speakingparts.readers.headings import INT_OR_EXT
from speakingparts.readers.protocols import ReadingSteps
from speakingparts.readers.screenplay.parsers import (
    ParserStep,
    label_screenplay,
    marks_its_elements,
)
from speakingparts.readers.screenplay.shapes import SLUG
from speakingparts.readers.screenplay.turns import Contents, Script

# Even a film with hardly any talk has a speech in every few thousand characters of action.
_MOST_ACTION_PER_TURN = 1500
# In prose, headings pass for cues, but unlike speakers they do not come back.
_LEAST_TURNS_PER_SPEAKER = 1.5
# They do in an outline too, which has more slug lines than this to each of them.
_MOST_SLUGS_PER_TURN = 2


def read(document: Document, steps: ReadingSteps, kind: Kind = Kind.SCREENPLAY) -> Work:
    """Read whatever is written as a screenplay is, as a work of this kind."""
    script = Script(
        name=document.name,
        labelled=label_screenplay(document, steps.parser),
        source=document.text if document.is_verbatim else None,
        is_marked=marks_its_elements(document),
    )
    contents, characters = steps.cues(script)
    if not contents.turns or not _reads_as_script(script, contents, len(characters)):
        raise _refusal(document, script, steps.parser, len(contents.turns), kind)
    return work_of(document, kind, contents.turns, contents.unspoken, characters)


def _reads_as_script(script: Script, contents: Contents, speakers: int) -> bool:
    if script.is_marked:
        return True
    turns = len(contents.turns)
    slugs = sum(label is SLUG for _, label in script.labelled)
    has_scenes = any(turn.scene for turn in contents.turns)
    sparse = sum(map(len, contents.action)) > _MOST_ACTION_PER_TURN * turns
    is_outline = not has_scenes or slugs > _MOST_SLUGS_PER_TURN * turns
    only_headings = is_outline and turns < _LEAST_TURNS_PER_SPEAKER * speakers
    return not (sparse or only_headings)


def _refusal(
    document: Document, script: Script, parser: ParserStep, turns: int, kind: Kind
) -> InputError:
    needs = getattr(parser, "needs", None)
    if needs and not script.is_marked:
        cause = f"{'Next to no' if turns else 'No'} dialogue was found: {needs}"
        return InputError(document.path, cause, "Use the method `best`")
    found = f"{turns} speeches under a speaker's name were found"
    if any(label is SLUG and INT_OR_EXT.search(line.text) for line, label in script.labelled):
        cause = f"It has slug lines but next to no dialogue, like an outline: {found}"
        return InputError(document.path, cause, "Give the full script, with its line breaks")
    remedy = "Check that the file is the script, with its line breaks, or give another --kind"
    return InputError(document.path, f"It does not read as a {kind}: {found}", remedy)
