import pytest
from examples import prose, read_novel

import speakingparts
from speakingparts.attribution.settings import NovelSettings
from speakingparts.model import Method


@pytest.fixture
def read(save):
    def read_text(text, **options):
        return speakingparts.read(
            save("story.txt", prose(text)), "novel", method="published", **options
        )

    return read_text


def groups(work):
    return {frozenset(character.names) for character in work.characters}


def test_short_forms_and_nicknames_are_one_character(read):
    work = read("Mr. Edwin Hale met Margaret Lowe. Then Hale bowed, and Peggy laughed.")
    assert groups(work) == {
        frozenset({"Mr. Edwin Hale", "Hale"}),
        frozenset({"Margaret Lowe", "Peggy"}),
    }


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("Mr. Hale came. So Hale sat. Mrs. Hale stood.", "Mr. Hale", "Mrs. Hale"),
        ("Miss Hale came. Then Hale sat. Mrs. Hale stood.", "Miss Hale", "Mrs. Hale"),
        ("Then Anne Hale came, as did Hale. So Jane Hale sat.", "Anne Hale", "Jane Hale"),
        ("In came Margaret and Peggy.", "Margaret", "Peggy"),
    ],
)
def test_conflicts_keep_names_apart(read, text, first, second):
    holding = [group for group in groups(read(text)) if group & {first, second}]
    assert len(holding) == 2


def test_a_first_name_that_two_characters_share_is_dropped(read):
    work = read("There sat Anne Hale and Anne. There stood Anne Lowe and Anne.")
    assert groups(work) == {frozenset({"Anne Hale"}), frozenset({"Anne Lowe"})}


def test_a_name_and_its_short_form_in_one_speech_stay_together(read):
    assert len(read('"Oh, Harriet, you are Harriet Lowe still."').characters) == 1


def test_places_dates_and_opening_words_are_not_people(read):
    work = read("Tom sailed from Odessa on April 3. Seven went, red as Irish-setter fur.")
    assert groups(work) == {frozenset({"Tom"})}


def test_gender_comes_from_titles_then_pronouns_then_the_dictionary(read):
    work = read('Mrs. John Hale came.\n"Go," said Zorbel, and she shut her book.\nIn came Ruth.')
    evidence = {c.name: (c.gender, c.evidence.split()[0]) for c in work.characters}
    assert evidence == {
        "Mrs. John Hale": ("female", "titles:"),
        "Zorbel": ("female", "pronouns:"),
        "Ruth": ("female", "100%"),
    }


PATTERNS = {
    "character trigram": ('"A," said Ruth to Tom.\n"B," Tom replied.\nRuth then said, "C."', "RTR"),
    "anaphora trigram": ('There Ruth met Tom. Tom waved. Tom sat.\n"A," she said.', "R"),
    "dialogue chain": ('"A," said Ruth, with a nod to Tom. "B."', "RR"),
    "single mention": (
        'Tom, Tom, Tom!\n"A." A long and heavy sigh from the lips of Miss Lee.',
        "M",
    ),
    "paragraph final": ('Tom, Tom! At the gate was Ruth, the last of all the guests. "A."', "R"),
    "conversation": ('"A," said Ruth.\n"B," said Tom.\n"C."\n"D."', "RTRT"),
    "conversation, backwards": ('"A."\n"B," said Tom.\n"C," said Ruth.', "RTR"),
    "most mentioned": ('Ruth met Tom. Tom sat.\nIt rained.\n"A."', "T"),
}


@pytest.mark.parametrize(("text", "initials"), PATTERNS.values(), ids=PATTERNS)
def test_attribution(read, text, initials):
    assert "".join(turn.speaker[0] for turn in read(text).turns) == initials


def test_the_fallback_looks_only_within_its_window(save):
    path = save("a.txt", prose('Tom sat. Tom slept. It rained and rained. Ruth came.\n"A."'))
    speakers = [
        read_novel(path, Method.PUBLISHED, NovelSettings(tokens_before=n)).turns[0].speaker
        for n in (3, 2000)
    ]
    assert speakers == ["Ruth", "Tom"]


def test_a_known_list_joins_names_that_the_graph_cannot(read, save):
    known = save("known.csv", "character,aliases,gender\nRuth Hale,Miss Lowe;Mrs. Hale,F\n")
    work = read('"A," said Miss Lowe.\n"B," said Mrs. Hale.', characters=known)
    assert [turn.speaker for turn in work.turns] == ["Ruth Hale", "Ruth Hale"]
