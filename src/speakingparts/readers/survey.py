"""One look at a document, from which its kind follows. A long text is sampled, so it is quick."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice, pairwise, takewhile

from speakingparts.files import formats
from speakingparts.files.documents import Document
from speakingparts.files.formats.dialogue_files import is_tei
from speakingparts.files.light_markup import shown_lines
from speakingparts.files.lines import Line, lines_of
from speakingparts.files.text import with_plain_spaces
from speakingparts.language.words import is_personal, words_of
from speakingparts.model import Kind
from speakingparts.readers.cueing import (
    Cueing,
    ends_sentence,
    find_cueing,
    names_a_person,
    openings_of,
)
from speakingparts.readers.cues import COUNTER, Ending, Face, Opening, looks_like_name, printed_cue
from speakingparts.readers.headings import SLUG_LINE, SectionKind, heading_in
from speakingparts.readers.screenplay.parsers import is_marked_as_play, marks_its_elements
from speakingparts.readers.transcript.containers import container_of

_SAMPLES, _SAMPLE_CHARACTERS = 12, 2000
# Where slug lines run through a text, little is left to find out.
_SAMPLES_OF_A_SCRIPT = 3
# Even a play of long speeches has two cues in most samples.
_LEAST_CUES_IN_A_SAMPLE = 2
# Shares of the samples with cues. A preface may outweigh its play, and a monologue its scenes.
_MOSTLY_DIALOGUE, _PARTLY_DIALOGUE = 0.5, 0.15
# A story that quotes a few messages or a page of script has far more speech of its own.
_CUES_PER_QUOTATION = 3
_OPENS_QUOTATION = re.compile(r"""["“‘«「„]|'(?!')|— ?\w""")
_SPEECH_TAG = re.compile(r"""[,?!]["”’'] (?:[a-z]|I )|,["”’'] [A-Z]""")
# More labels than this, of which none comes back, are a form or a glossary.
_MOST_SPEECHES_OF_A_SKETCH = 5
# Captions have a time on every line or every other.
_LEAST_TIMED_LINES, _LEAST_TIMES = 0.4, 4
# With less than this outside its speeches and brackets, a text is a record of talk, not a script.
_MOST_NARRATION_OF_A_TRANSCRIPT = 0.1
_LEAST_ACTION_OF_A_SCREENPLAY = 0.3

SEVERAL_SLUGS = 3
# In characters. An outline has a slug line every page or two, a novel that quotes some far fewer.
_LONGEST_SCENE = 6000
_SLUG_WORD = re.compile(r"INT|EXT|I/E|Int\.|Ext\.")
_LOWER_CASE_SLUG = re.compile(r"(?:int|ext|i/e)[./ ]")
# Where a text's line breaks were lost, a wide gap stands for them.
_LINE_START = re.compile(r"(?:[\r\n\t]|   (?! ))[^\r\n\t]{0,40}\Z")
_MOST_SLUG_WORDS = 2000

_CAMERA_TERM = re.compile(r"CLOSE(?:[ -]?UP| ON| SHOT)| ANGLE|ANGLE ON|CAMERA| SHOT|POV")
_SCREEN_TERM = re.compile(
    rf"{_CAMERA_TERM.pattern}|FADE (?:IN|OUT|TO)\b(?! BLACK)|CUT TO|DISSOLVE|TEASER|COLD OPEN"
    r"|COMMERCIAL BREAK|Commercial Break|(?:OPENING|END) CREDITS|Opening [Cc]redits"
)
# Action tells what the camera sees. People in a play may say these words too.
_VIEW = re.compile(r"(?i)\b(?:the camera|we see)\b")
_STAGE_TERM = re.compile(
    r"Lights (?:up|down|fade|rise)|LIGHTS (?:UP|DOWN|FADE|RISE)|Blackout\.|BLACKOUT|AT RISE|Exeunt"
)
_FINAL_CURTAIN = re.compile(r"(?m)^\W{0,80}_?(?:CURTAIN|Curtain)[\W_]{0,10}$")
# One such word can turn up anywhere.
_LEAST_TERMS, _SEVERAL_SHOTS = 2, 5
_ENDS = 2000  # characters, at the start and the end of a text
_MAY_BE_A_DIVISION = re.compile(
    r"\n[^\w\n]{0,80}+_?(?=[A-Z])(?i:(?:the )?(?:first |second |third |list of )?"
    r"(?:act|scene|dramatis|characters|persons|people|cast of))[^\n]{0,80}"
)
_START_OF_A_LIST = 800
# Transcripts of films number their scenes too. A play of this length would mention the stage.
_LONG_TEXT = 20_000


@dataclass(frozen=True)
class Survey:
    """What a text shows of its layout.

    Attributes:
        text: All of it.
        openings: Of the lines of the samples.
        cueing: Of those lines.
        cued_samples: The share of the samples in which speakers recur.
        quotations: How many of those lines have speech as a story has it.
        has_markup: Whether the text that a screenplay's parser would get has marks on its cues.
        is_printed: Whether its cues, as they stand in it, have a form that plays print.
        slugs: How many slug lines the text has, up to as many as any script needs.
    """

    text: str
    openings: Sequence[Opening]
    cueing: Cueing
    cued_samples: float
    quotations: int
    has_markup: bool
    is_printed: bool
    slugs: int

    @property
    def has_cues(self) -> bool:
        """Whether names before speeches are how the text gives its dialogue."""
        if not self.cueing.is_dialogue:
            return False
        cues, recurring = len(self.cueing.cues), self.cueing.recurring
        if self._is_a_sketch:
            return True
        is_monologue = self.cueing.style[1] is Ending.COLON and 2 * cues >= len(self.openings)
        if len(self.cueing.speakers) < 2 and not is_monologue:
            return False
        if 3 * recurring < cues or self.cued_samples < _PARTLY_DIALOGUE:
            return False
        if self.cued_samples >= _MOSTLY_DIALOGUE and recurring >= self.quotations:
            return True
        return recurring >= _CUES_PER_QUOTATION * self.quotations or self.has(SectionKind.ACT)

    @property
    def _is_a_sketch(self) -> bool:
        """Whether it is a few speeches and little else, so that nobody need speak twice."""
        cues = self.cueing.cues.values()
        keys = [cue.key for cue in cues if looks_like_name(cue.name.title())]
        names = len(keys)
        if len(set(keys)) < 2 and not any(map(names_a_person, keys)):
            return False
        if len(self.text) <= _SAMPLE_CHARACTERS and names > 1 and self.has(SectionKind.ACT):
            return names >= self.quotations
        bare = sum(map(_is_bare, self.openings)) - sum(cue.stands_alone for cue in cues)
        return bare < len(cues) <= _MOST_SPEECHES_OF_A_SKETCH

    @property
    def has_scenes(self) -> bool:
        """Whether slug lines run through it."""
        return _has_scenes(self.text, self.slugs)

    @property
    def is_timed(self) -> bool:
        times = sum(bool(opening.time) for opening in self.openings)
        return times >= max(_LEAST_TIMED_LINES * len(self.openings), _LEAST_TIMES)

    @property
    def cues_stand_alone(self) -> bool:
        cues = self.cueing.cues.values()
        return 2 * sum(cue.stands_alone for cue in cues) > len(cues)

    @property
    def is_typed_as_a_script(self) -> bool:
        """Whether its cues are in a form that a typewriter gives, without markup or times."""
        ending, cued = self.cueing.style[1], [self.openings[index] for index in self.cueing.cues]
        times = sum(bool(one.time or (one.cues and one.cues[0].time)) for one in self.openings)
        led = sum(one.text != one.line.text for one in cued) if ending is not Ending.LINE_END else 0
        is_plain = ending in (Ending.LINE_END, Ending.COLON, Ending.GAP, Ending.STOP, Ending.SPACE)
        return is_plain and not self.has_markup and 2 * max(times, led) < len(cued)

    @property
    def is_for_radio(self) -> bool:
        """Whether speeches stand beside cues in capitals that are counted, or call for sounds."""
        cues = self.cueing.cues
        if self.cues_stand_alone or self.cueing.style[1] not in (Ending.COLON, Ending.GAP):
            return False
        counted = sum(bool(COUNTER.match(self.openings[index].line.text)) for index in cues)
        effects = sum(one.cues[0].is_effect for one in self.openings if one.cues)
        in_capitals = 2 * sum(cue.name.isupper() for cue in cues.values()) > len(cues)
        is_radio = in_capitals and (2 * counted > len(cues) or effects >= _LEAST_TERMS)
        return is_radio and not _has_at_least(_LEAST_TERMS, _CAMERA_TERM, self.text)

    @property
    def is_for_the_stage(self) -> bool:
        """Whether it has a play's headings or words. Project Gutenberg has no transcripts."""
        text = self.text
        if _has_at_least(_LEAST_TERMS, _SCREEN_TERM, text):
            return False
        return (
            self.has(SectionKind.ACT, SectionKind.PERSONS)
            or (len(text) < _LONG_TEXT and self.has(SectionKind.SCENE))
            or "project gutenberg" in text[:_ENDS].lower()
            or _FINAL_CURTAIN.search(text[-_ENDS:]) is not None
            or _has_at_least(_LEAST_TERMS, _STAGE_TERM, text)
        )

    @property
    def narration(self) -> float:
        """The share of the text that is neither speech, nor a heading, nor in brackets."""
        letters = 0
        for index, (above, one) in enumerate(pairwise(self.openings), start=1):
            text = one.line.text
            is_new = one.line.after_blank or (ends_sentence(above.text) and not is_personal(text))
            is_set_off = text[0] in "[(" or SLUG_LINE.match(text) or index in self.cueing.cues
            letters += len(text) if is_new and not is_set_off else 0
        return letters / sum(len(one.line.text) for one in self.openings)

    def has(self, *divisions: SectionKind) -> bool:
        """Look for any of a play's headings. A list of persons has to list some speaker."""
        text = "\n" + (self.text if "\n" in self.text else self.text.replace("\r", "\n"))
        speakers = {word for key in self.cueing.speakers for word in words_of(key)}
        for match in _MAY_BE_A_DIVISION.finditer(text):
            heading = heading_in(lines_of(match[0].lstrip("\n #"))[0])
            if heading and heading.part in divisions:
                below = text[match.end() : match.end() + _START_OF_A_LIST]
                if heading.part is not SectionKind.PERSONS or _lists_some(speakers, below):
                    return True
        return False


def kind_of(document: Document) -> Kind:
    """Tell the kind by the format where that settles it, and otherwise by the survey."""
    return kind_by_format(document) or _kind_by_layout(survey_of(document))


def kind_by_format(document: Document) -> Kind | None:
    """Return the kind of a document whose format or styles say who speaks."""
    if container_of(document) or document.format in (formats.RENPY, formats.YARN):
        return Kind.TRANSCRIPT
    if is_tei(document.text):
        return Kind.PLAY
    if marks_its_elements(document):
        return Kind.PLAY if is_marked_as_play(document) else Kind.SCREENPLAY
    return None


def _kind_by_layout(survey: Survey) -> Kind:
    if not survey.has_cues:
        if survey.is_timed:
            return Kind.TRANSCRIPT
        # A script that is nearly all action or has lost its line breaks, or else an outline.
        is_told = survey.quotations > max(len(survey.cueing.cues), len(survey.openings) // 12)
        return Kind.SCREENPLAY if survey.has_scenes and not is_told else Kind.NOVEL
    if survey.is_for_radio and survey.is_printed:
        return Kind.PLAY
    is_typed, stand_alone = survey.is_typed_as_a_script, survey.cues_stand_alone
    if survey.slugs >= SEVERAL_SLUGS or survey.has_scenes:
        has_action = stand_alone or survey.narration > _MOST_NARRATION_OF_A_TRANSCRIPT
        return Kind.SCREENPLAY if is_typed and has_action else Kind.TRANSCRIPT
    is_acted = stand_alone or survey.narration > _LEAST_ACTION_OF_A_SCREENPLAY
    if is_typed and is_acted and _has_at_least(_SEVERAL_SHOTS, _SCREEN_TERM, survey.text):
        return Kind.SCREENPLAY
    face, ending = survey.cueing.style
    is_a_play = ending is Ending.STOP or (not survey.is_timed and survey.is_for_the_stage)
    if is_a_play and survey.is_printed:
        return Kind.PLAY
    is_bare = ending is Ending.LINE_END and face is not Face.MARKED
    is_filmed = is_acted and _has_at_least(_SEVERAL_SHOTS, _VIEW, survey.text)
    return Kind.SCREENPLAY if is_typed and (is_bare or is_filmed) else Kind.TRANSCRIPT


def survey_of(document: Document) -> Survey:
    """Look at stretches that are spread evenly over the text, or at all of a short one."""
    slugs = count_slugs(document.text)
    if _has_scenes(document.text, slugs):
        glance = _surveyed(document, _SAMPLES_OF_A_SCRIPT, slugs)
        if glance.has_cues and glance.cues_stand_alone:
            return glance
    return _surveyed(document, _SAMPLES, slugs)


def _surveyed(document: Document, count: int, slugs: int) -> Survey:
    samples = list(map(openings_of, _samples(document, count)))
    openings = [opening for sample in samples for opening in sample]
    cueing = find_cueing(openings)
    recurring = {index for index, cue in cueing.cues.items() if cueing.recurs(cue)}
    edges = pairwise(accumulate(map(len, samples), initial=0))
    counts = [len(recurring.intersection(range(*edge))) for edge in edges]
    cued = [openings[index].line for index in cueing.cues]
    source = document.emphasised or document.text
    written = (with_plain_spaces(source[line.start : line.end]).lstrip("# ") for line in cued)
    if document.emphasised:
        marked = sum(line.is_heading for line in cued)
    else:
        marked = sum(line.end - line.start != len(line.text) for line in cued)
    lower_case = sum(bool(_LOWER_CASE_SLUG.match(one.line.text)) for one in openings)
    return Survey(
        text=document.text,
        openings=openings,
        cueing=cueing,
        cued_samples=sum(count >= _LEAST_CUES_IN_A_SAMPLE for count in counts) / len(counts),
        quotations=_count_quotations(openings, cueing),
        has_markup=2 * marked > len(cueing.cues),
        is_printed=2 * sum(printed_cue(text) is not None for text in written) > len(cued),
        slugs=slugs + lower_case,
    )


def _count_quotations(openings: Sequence[Opening], cueing: Cueing) -> int:
    """Count the lines with speech in quote marks, unless a cue has given it its speaker."""
    count = 0
    for index, opening in enumerate(openings):
        above, text = cueing.cues.get(index - 1), opening.line.text
        is_uncued = _OPENS_QUOTATION.match(text) and not (above and above.stands_alone)
        count += index not in cueing.cues and bool(is_uncued or _SPEECH_TAG.search(text))
    return count


def _is_bare(opening: Opening) -> bool:
    """Tell a line that has no label, and is neither a heading nor in brackets."""
    has_label = any(cue.ending is not Ending.LINE_END for cue in opening.cues)
    return not (has_label or opening.line.is_heading or opening.text[:1] in ("", "[", "("))


def _samples(document: Document, count: int) -> list[list[Line]]:
    length = len(document.emphasised or document.text)
    if length > _SAMPLES * _SAMPLE_CHARACTERS:
        step = length // count
        starts = range((step - _SAMPLE_CHARACTERS) // 2, length, step)[:count]
        return [shown_lines(document, at, at + _SAMPLE_CHARACTERS) for at in starts]
    samples: list[list[Line]] = [[] for _ in range(max(length // _SAMPLE_CHARACTERS, 1))]
    for line in shown_lines(document):
        samples[min(line.start // _SAMPLE_CHARACTERS, len(samples) - 1)].append(line)
    return samples


def count_slugs(text: str) -> int:
    """Count the slug lines of a text, up to as many as a script of its length needs."""
    text, count = "\n" + text, 0
    for word in islice(_SLUG_WORD.finditer(text), _MOST_SLUG_WORDS):
        start = _LINE_START.search(text, max(word.start() - 50, 0), word.start())
        count += bool(start and SLUG_LINE.match(text[start.start() : word.end() + 6].lstrip()))
        if count >= SEVERAL_SLUGS and _has_scenes(text, count):
            break
    return count


def _has_scenes(text: str, slugs: int) -> bool:
    return slugs > 0 and len(text) <= slugs * _LONGEST_SCENE


def _lists_some(speakers: Collection[str], text: str) -> bool:
    entries = takewhile(lambda line: line.text[0] != "[", lines_of(text))
    return any(
        not is_personal(entry.text) and any(word in speakers for word in words_of(entry.text))
        for entry in entries
    )


def _has_at_least(count: int, pattern: re.Pattern[str], text: str) -> bool:
    return len(list(islice(pattern.finditer(text), count))) == count
