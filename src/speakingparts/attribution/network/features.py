"""What the text says about each candidate for each utterance, before any speaker is known.

Model files refer to a feature by its name. So a feature can be added or moved freely, but one
whose formula changes needs another name.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from speakingparts.attribution.network.descriptions import description_features
from speakingparts.attribution.network.roster import NOBODY
from speakingparts.attribution.network.surroundings import (
    CONTEXT,
    REACHES,
    Feature,
    Surroundings,
    TokenRanges,
    shifted,
)
from speakingparts.attribution.network.tags import SubjectKind, Utterance
from speakingparts.attribution.network.text import in_any_tense, names_herself
from speakingparts.language.lexicon import WORDS
from speakingparts.language.words import NOUNS, TITLES
from speakingparts.model import Gender

# In tokens: how far after a tag's subject the "Tom" of "said Ann to Tom" can be.
_LISTENER_REACH = 7
_WORDLESS = in_any_tense(WORDS["wordless_answers"]) | {"shakes", "shake", "freezes"}
_ABOUT_TO_SPEAK = in_any_tense(WORDS["before_speaking"])
_SEQUELS = ("and", "besides", "anyway", "now", "also", "or", "because")
_SIDES: tuple[Literal["left"], Literal["right"]] = ("left", "right")


def text_features(around: Surroundings) -> Iterator[Feature]:
    """Yield every feature of a block."""
    yield from _tag(around)
    yield from _narration(around)
    yield from _actors(around)
    yield from _salience(around)
    yield from _neighbouring_speech(around)
    yield from _character(around)
    yield from description_features(around)
    for name, values in (*_form_of_tag(around), *_layout(around)):
        yield name, values[:, None]  # the same for every candidate


def _tag(around: Surroundings) -> Iterator[Feature]:
    """What the utterance's own tag says of the candidate."""
    positions, tags = around.positions, around.tags
    yield "tagged", around.tagged
    yield "gender_fits_tag", around.agreement_with_tag > 0
    yield "gender_contradicts_tag", around.agreement_with_tag < 0

    antecedents = [around.text.links.get(tag.first) if tag else None for tag in tags]
    linked = np.array([positions.roster.who_is_at(token) for token in antecedents])
    yield "antecedent_of_tag", linked[:, None] == around.people

    # Without a tag, the stretch ends before the book begins.
    tag_end = np.array([tag.stop if tag else -_LISTENER_REACH for tag in tags])
    after_tag = TokenRanges(tag_end, tag_end + _LISTENER_REACH)
    yield "listener_in_tag", around.mentioned_in(after_tag, around.is_object & ~around.is_quoted)
    faced = around.mentioned_in(around.paragraphs, ~around.is_quoted & ~around.is_actor)
    for step in (0, -2, -1, 1):
        yield f"faced[{step:+}]", shifted(faced, step)

    could_be_meant = around.agreement_with_tag[:, around.column_of_mention] >= 0
    lead_up = TokenRanges(around.speech.start - CONTEXT, around.speech.start)
    yield "last_subject_fitting_tag", around.last_in(lead_up, around.is_subject & could_be_meant)
    yield "times_tagged_in_block", np.log1p(around.tagged.sum(0))

    speaker = positions.tagged_speaker[around.rows]
    times = np.where(speaker == NOBODY, 0, positions.times_tagged[speaker])
    yield "times_tagged_of_tagged_speaker", _log_count(times)[:, None]


def _narration(around: Surroundings) -> Iterator[Feature]:
    """Whom the narration mentions, in the utterance's paragraph and those on either side."""
    stretches = {
        "before_speech": TokenRanges(around.paragraphs.start, around.speech.start),
        "from_speech_on": TokenRanges(around.speech.start, around.paragraphs.stop),
        "paragraph_above": around.above,
        "paragraph_below": around.below,
    }
    for where, stretch in stretches.items():
        yield f"{where}.first_subject", around.first_in(stretch, around.is_subject)
        yield f"{where}.last_subject", around.last_in(stretch, around.is_subject)
        yield f"{where}.other_mention", around.mentioned_in(stretch, around.is_other_narration)
        fits_first, fits_last = around.agreement_with_pronouns(stretch)
        yield f"{where}.fits_first_pronoun", fits_first
        yield f"{where}.fits_last_pronoun", fits_last


def _actors(around: Surroundings) -> Iterator[Feature]:
    """Who acts around the speech, with pronouns resolved, and who does so around its neighbours."""
    text, speech, starts = around.text, around.speech, around.positions.paragraph_start
    first, above, below = around.first_paragraph, around.above, around.below
    # Where speakers share a paragraph, each one's narration ends at the other's speech.
    top = np.maximum(around.paragraphs.start, shifted(speech.stop, -1))
    bottom = np.minimum(around.paragraphs.stop, np.append(speech.start[1:], starts[-1]))
    tag_at = np.array([tag.first if tag else -2 for tag in around.tags])
    slots = {
        "tag": around.actor_in(TokenRanges(tag_at, tag_at + 1)),
        "opening": around.actor_in(TokenRanges(top, speech.start)),
        "lead_in": around.actor_in(TokenRanges(top, speech.start), last=True),
        "follow_up": around.actor_in(TokenRanges(speech.start, bottom)),
        "first_above": around.actor_in(above),
        "last_above": around.actor_in(above, last=True),
        "first_below": around.actor_in(below),
    }
    subjects = [actor.subject for actor in around.actors]
    follows = [{*map(text.word, range(one.stop, one.stop + 3))} for one in subjects]
    genders = [*(one.gender for one in subjects), None]
    of_actors: dict[str, Sequence[float]] = {
        "support": [actor.support for actor in around.actors],
        "is_description": [one.is_description for one in subjects],
        "answers_wordlessly": [not _WORDLESS.isdisjoint(words) for words in follows],
        "is_about_to_speak": [not _ABOUT_TO_SPEAK.isdisjoint(words) for words in follows],
    }
    acts = {where: around.actors_by_people[rows] for where, rows in slots.items()}
    for where, rows in slots.items():
        yield f"{where}.acts", acts[where]
        yield f"{where}.fits_actor", around.agreement([genders[row] for row in rows])
        for name, values in of_actors.items():
            if name == "support" or where not in ("tag", "opening", "lead_in"):
                yield f"{where}.{name}", np.array([*values, 0])[rows][:, None]
    beside = (acts["lead_in"] + acts["follow_up"] + acts["opening"] / 2) + 9 * acts["tag"]
    shown = beside / np.maximum(beside.sum(1, keepdims=True), 1)
    for step in (0, -3, -2, -1, 1, 2, 3):
        yield f"shown_to_speak[{step:+}]", shifted(shown, step)
    pauses = around.positions.pause_at
    for where, stretch in (("above", above), ("below", below)):
        yield f"pause_{where}", np.less(*np.searchsorted(pauses, stretch))[:, None]
    yield "anyone_shown_to_speak", shown.max(1, keepdims=True)

    scenes = around.positions.scene_of_paragraph
    scene = TokenRanges(*(starts[np.searchsorted(scenes, scenes[first], side)] for side in _SIDES))
    in_scene = scenes[first][:, None] == scenes[first]
    distance = np.abs(np.subtract.outer(first, first))
    for name, reach in (("near", 4), ("far", 25)):
        share = (np.exp(-distance / reach) * in_scene * (distance > 0)) @ shown
        yield f"share_of_speech_{name}", share / (share.sum(1, keepdims=True) + 1)
    for name, stretch in {
        "scene_so_far": TokenRanges(scene.start, speech.start),
        "rest_of_scene": TokenRanges(speech.start, scene.stop),
        "page_before": TokenRanges(np.maximum(scene.start, top - REACHES["page"]), speech.start),
        "page_after": TokenRanges(speech.start, np.minimum(scene.stop, bottom + REACHES["page"])),
    }.items():
        times = around.acting_in(stretch)
        yield f"acts_in_{name}", np.minimum(times, 1)
        yield f"share_of_acts_in_{name}", times / (times.sum(1, keepdims=True) + 1)
    yield "in_scene", around.mentioned_in(scene, around.shows_presence)


def _salience(around: Surroundings) -> Iterator[Feature]:
    """How often and how near the candidate is mentioned."""
    for unit, reach in REACHES.items():
        yield f"subject_{unit}_before", np.log1p(around.salience_before(reach, around.is_subject))
        yield f"subject_{unit}_after", np.log1p(around.salience_after(reach, around.is_subject))
    kinds = {
        "addressed": around.is_vocative,
        "spoken_of": around.is_spoken_of,
        "other_mention": around.is_other_narration,
    }
    page = REACHES["page"]
    for how, kind in kinds.items():
        both_sides = around.salience_before(page, kind) + around.salience_after(page, kind)
        yield f"{how}_within_page", np.log1p(both_sides)


def _neighbouring_speech(around: Surroundings) -> Iterator[Feature]:
    """Whom this utterance and those around it name. `[-1]` is the one before, `[+0]` this one."""
    for step in (-2, -1, 0, 1, 2):
        yield f"addressed[{step:+}]", shifted(around.addressed, step)
        if step == 0:
            yield "anyone_addressed", around.addressed.max(1, keepdims=True)
        else:
            yield f"tagged[{step:+}]", shifted(around.tagged, step)
    for step in (-2, -1, 1, 2):
        yield f"fits_tag[{step:+}]", shifted(around.agreement_with_tag, step)
    spoken_of = around.mentioned_in(around.speech, around.is_spoken_of)
    fits = around.agreement([_address_gender(forms) for forms in around.forms_of_address])
    farther = [shifted(spoken_of, step) for step in (-4, -3, -2, 2, 3, 4)]
    yield "spoken_of_around", np.sum(farther, 0) / 3
    for step in (-1, 0, 1):
        yield f"spoken_of[{step:+}]", shifted(spoken_of, step)
        yield f"fits_form_of_address[{step:+}]", shifted(fits, step)
    text, firsts = around.text, around.mention_at.tolist()
    is_own = np.array([at in text.names and names_herself(text, at) for at in firsts], bool)
    yield "names_self", around.mentioned_in(around.speech, is_own & around.is_quoted)
    # "Do it Ann." has lost its comma.
    stops = (around.positions.roster.mentions[at].stop for at in firsts)
    ends = np.array([bool(text.gap_before(stop)) for stop in stops], bool)
    may_be_called = around.mentioned_in(
        around.speech, ends & around.is_spoken_of & ~around.is_object
    )
    for step in (-1, 1):
        yield f"ends_clause_of_speech[{step:+}]", shifted(may_be_called, step)


def _character(around: Surroundings) -> Iterator[Feature]:
    """What holds of the candidate throughout the book."""
    positions, people = around.positions, around.people
    tagged, narrated = positions.times_tagged, positions.times_narrated
    yield "times_tagged", _log_count(tagged[people])
    yield "times_tagged_against_most", tagged[people] / max(tagged.max(), 1)
    yield "times_narrated_against_most", narrated[people] / max(narrated.max(), 1)
    yield "is_description", positions.is_described[people]
    yield "is_named", positions.is_named[people]
    yield "is_in_any_scene", positions.is_present[people]
    yield "not_yet_mentioned", positions.first_mention[people] > around.speech.stop[:, None]
    yield "gender_unknown", around.gender_sign == 0
    yield "is_narrator", people == positions.narrator[around.rows][:, None]
    yield "book_has_narrator", np.array(bool(positions.roster.narrators))


def _form_of_tag(around: Surroundings) -> Iterator[Feature]:
    """A value per utterance: how its tag is worded."""
    tags = around.tags
    subjects = [tag.subject if tag else None for tag in tags]
    for kind in SubjectKind:
        yield f"tag_has_{kind.name.lower()}", np.array([subject is kind for subject in subjects])
    yield "tag_leads", np.array([tag is not None and tag.leads for tag in tags])
    verbs = [tag.verb if tag else None for tag in tags]
    for how, listed in (("continues", "continuing_verbs"), ("answers", "answering_verbs")):
        is_listed = np.array([verb in WORDS[listed] for verb in verbs])
        yield f"tag_verb_{how}", is_listed
        yield f"next_tag_verb_{how}", shifted(is_listed, 1)


def _layout(around: Surroundings) -> Iterator[Feature]:
    """A value per utterance: how it lies among the paragraphs."""
    positions, speech, book = around.positions, around.speech, around.text.book
    gaps = _log_count(positions.narration_gaps(around.rows))
    before, after = gaps[:-1], gaps[1:]
    yield "narration_before", before
    yield "no_narration_before", before == 0
    yield "narration_after", after
    yield "no_narration_after", after == 0
    yield "no_narration_before_previous", shifted(before == 0, -1)
    yield "no_narration_after_next", shifted(after == 0, 1)

    paragraph = around.first_paragraph
    previous = [positions.utterances[max(row - 1, 0)] for row in around.rows]

    def end_in(marks: str, utterances: Sequence[Utterance]) -> np.ndarray:
        return np.array([book.text[u.quotations[-1].end - 1] in marks for u in utterances])

    length = _log_count(speech.stop - speech.start)
    yield "length", length
    into_paragraph = _log_count(speech.start - around.paragraphs.start)
    yield "words_into_paragraph", into_paragraph
    yield "shares_paragraph_with_previous", paragraph == [u.last_paragraph for u in previous]
    yield "follows_question", end_in("?", previous)
    yield "is_question", end_in("?", around.utterances)
    yield "previous_length", shifted(length, -1)
    yield "words_left_in_paragraph", _log_count(around.paragraphs.stop - speech.stop)
    yield "next_words_into_paragraph", shifted(into_paragraph, 1)
    above = [book.paragraphs[max(number - 1, 0)] for number in paragraph]
    yield "paragraph_above_leads_in", np.array([book.text[p.end - 1] in ":,-—" for p in above])
    yield "paragraph_above_has_speech", np.array([bool(p.quotations) for p in above])
    openers = [around.text.word(start) for start in speech.start]
    yield "opens_as_answer", np.array([word in WORDS["answer_openers"] for word in openers])
    yield "opens_as_sequel", np.array([word in _SEQUELS for word in openers])
    yield "follows_broken_speech", end_in("-—–…", previous)


def _log_count(counts: np.ndarray) -> np.ndarray:
    """Bring counts to about the size of the features that are 0 or 1."""
    return np.log1p(counts) / 4


def _address_gender(forms: Sequence[str]) -> Gender | None:
    """Return the gender of the first form of address, such as "sir" or "mamma"."""
    return NOUNS.get(forms[0]) or TITLES.get(forms[0]) if forms else None
