"""Edits carried from the draft on which they were made to another, which may rename or recast."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from speakingparts.edits.people import name_key
from speakingparts.edits.scopes import Identity, scope_of
from speakingparts.model import Gender, Work
from speakingparts.model.anchors import Part, Reach, Scope, SpokenIndex, Text, mark_of
from speakingparts.model.characters import gender_shown
from speakingparts.model.edits import Edit, GiveLine, RuleOn, SetGender, SetNamed, Split, new_id

# A newcomer who says this share of an absent character's longest lines is them, renamed.
_OF_THEIR_LINES = 1 / 3
# A new name that is this sure to be the other gender's says that the part was recast.
_SURE = 0.97


class Rewrite:
    """What a work has changed in the characters of another draft of it."""

    def __init__(self, text: Text, work: Work) -> None:
        self._parts = {part.name: part for part in text.parts}
        self._characters = {character.name: character for character in work.characters}
        self.new_names = dict(_renamed(text.parts, work))

    def objection(self, edit: Edit) -> str:
        """Say why an answer about a character of that draft is not for this one, if it is not."""
        if not isinstance(edit, SetGender | SetNamed) or edit.character not in self._parts:
            return ""
        then, is_renamed = self._parts[edit.character], edit.character in self.new_names
        now = self._characters.get(self.new_names.get(then.name, then.name))
        if now is None:
            return ""
        if isinstance(edit, SetNamed):
            has_gained_a_name = is_renamed and now.named and not edit.named
            return f"This draft calls them {now.name}." if has_gained_a_name else ""
        # What the person has already overruled in that draft is no news.
        if gender_shown(now.clues) not in (Gender.UNKNOWN, edit.gender, then.shown):
            return (
                f"This draft shows {now.name} as {gender_shown(now.clues)}, so the part was recast."
            )
        is_sure = is_renamed and (now.confidence or 0) >= _SURE
        if is_sure and now.gender not in (edit.gender, then.taken_for):
            return f"This draft calls them {now.name}, so the part was recast."
        return ""


def carried_over(edits: Sequence[Edit], old: Work, new: Work) -> list[Edit]:
    """Return copies of those of one draft's edits that do not reach another by themselves.

    Most do. The rest are of a text that is too changed to be recognised, or do not say who
    speaks which lines and so cannot follow a new name. Add the copies to the file to keep them.
    """
    before, after = Identity(old), Identity(new)
    rewrite, copies = Rewrite(Text.of(old), after.work), []
    scope = replace(scope_of(new, Reach.LATER_DRAFTS), earlier=(before.draft,))
    for edit in edits:
        if edit.scope.reach is Reach.THIS_DRAFT or not before.is_in(edit.scope):
            continue
        renamed = edit.renamed(rewrite.new_names)
        follows_names = renamed == edit or any(text.parts for text in edit.scope.texts)
        if not (after.is_in(edit.scope) and follows_names) and not rewrite.objection(edit):
            copies.append(replace(renamed, id=new_id(), undo_step="", scope=scope))
    answered = {edit.question for edit in edits if edit.scope.texts[:1] == scope.texts}
    return [copy for copy in copies if copy.question not in answered]


def as_made_on(edit: Edit, work: Work, text: Text) -> Edit:
    """Return an edit that fits a work, without any name or phrase of another draft or episode."""
    wording = SpokenIndex.of(work)
    if isinstance(edit, GiveLine | RuleOn) and (span := wording.find(edit.passage)):
        edit = replace(edit, passage=wording.passage(span))
    elif isinstance(edit, Split):
        spans = filter(None, map(wording.find, edit.passages))
        edit = replace(edit, passages=tuple(map(wording.passage, spans)))
    reach = edit.scope.reach if edit.scope.is_one_work else Reach.THIS_EPISODE
    return replace(edit, scope=Scope((text,), reach=reach))


def _renamed(parts: Sequence[Part], work: Work) -> Iterator[tuple[str, str]]:
    """Yield each name that the work has dropped, with the new one that has taken its lines."""
    present = {name_key(name) for character in work.characters for name in character.names}
    gone = [part for part in parts if part.lines and name_key(part.name) not in present]
    if not gone:
        return
    old = {name_key(part.name) for part in parts}
    sayers = defaultdict(set)
    for turn in work.turns:
        sayers[mark_of(turn.text)].add(turn.speaker)
    speaker_of = {mark: names.pop() for mark, names in sayers.items() if len(names) == 1}
    for part in gone:
        marks = part.lines.split()
        speakers = Counter(speaker_of[mark] for mark in marks if mark in speaker_of)
        for name, count in speakers.most_common(1):
            has_most = 2 * count > speakers.total() and count >= _OF_THEIR_LINES * len(marks)
            if name and has_most and name_key(name) not in old:
                yield part.name, name
