"""Who is in a novel: rare names, narrators, described speakers, and names for one person."""

import pytest
from examples import prose

import speakingparts


@pytest.fixture
def read(save):
    return lambda text: speakingparts.read(save("story.txt", prose(text)), "novel")


def speakers(work):
    return [turn.speaker for turn in work.turns]


def names_of(work, name):
    (character,) = (c for c in work.characters if name in c.names)
    return set(character.names)


@pytest.mark.parametrize(("taps", "shrugs"), [("taps", "shrugs"), ("tapped", "shrugged")])
def test_rare_names_are_found_in_action_beats(read, taps, shrugs):
    work = read(f"""
        Thandeka {taps} the gauge. "It is empty."
        Oyelaran {shrugs}. "It always is."
        "Then fill it." Thandeka {taps} it again.
        Oyelaran {shrugs}. "With what?"
        Silence fell. "Well?"
    """)
    assert speakers(work)[:4] == ["Thandeka", "Oyelaran"] * 2
    assert {c.name for c in work.characters} == {"Thandeka", "Oyelaran"}


@pytest.mark.parametrize("word", ["Tonight", "Yesterday", "Halfway"])
def test_a_word_that_opens_a_sentence_is_no_first_name(read, word):
    work = read(f'{word} Clara stopped.\n"Rain," said Clara.\n"Snow," said Tom.')
    assert names_of(work, "Clara") == {"Clara"}


def test_a_surname_keeps_its_small_words(read):
    work = read('"Rain," said Mrs. van der Meer.\n"Snow," said Mr. van der Meer.')
    assert speakers(work) == ["Mrs. van der Meer", "Mr. van der Meer"]


@pytest.mark.parametrize("opening", ["My name is Zuleyka.", "Call me Zuleyka."])
def test_a_narrator_names_herself(read, opening):
    work = read(f'{opening} I keep the lock.\n"Is it open?" Tom asks.\n"Not yet," I say.')
    assert speakers(work) == ["Tom", "Zuleyka"]


def chapter(heading, other):
    return (
        f"{heading}\nI walked down to the quay in the rain, and {other} was there before me, "
        "coiling a rope and looking out at the grey water as though the boat might still come.\n"
        f'"It is late," said {other}.\n"It is always late," I said.\n'
        f'"Then we wait," said {other}.\n"We wait," I said.\n'
    )


@pytest.mark.parametrize(
    "heading",
    ["Chapter {}\n{}", "Chapter {}: {}", "Chapter {}\nFrom the journal of {}, kept that winter."],
)
def test_headings_say_who_narrates(read, heading):
    work = read(
        chapter(heading.format(1, "Ruth"), "Tom") + chapter(heading.format(2, "Tom"), "Ruth")
    )
    assert speakers(work) == ["Tom", "Ruth"] * 2 + ["Ruth", "Tom"] * 2


def test_a_chapter_named_after_someone_in_it_keeps_its_narrator(read):
    first = chapter("Chapter 1", "Tom").replace("is late,", "is late, Ruth,")
    work = read(first + chapter("Chapter 2: Clara", "Clara"))
    assert speakers(work)[4:] == ["Clara", "Ruth"] * 2


RUTHS = chapter("Chapter 1", "Tom").replace("is late,", "is late, Ruth,")


def test_the_signature_of_a_quoted_message_is_no_new_narrator(read):
    work = read(f'{RUTHS}"Go home," said Clara.\n> Write to me\n> Clara\n{chapter("", "Tom")}')
    assert speakers(work)[-4:] == ["Tom", "Ruth"] * 2


@pytest.mark.parametrize(
    ("line", "narrator"),
    [("Clara", "Ruth"), ("Chapter 2: Clara", "Ruth"), ("Chapter 2: Clara's Journal", "Clara")],
)
def test_a_bare_name_late_in_a_book_without_bylines_is_no_new_narrator(read, line, narrator):
    walk = "I went on along the towpath, and the rain did not stop for a minute.\n" * 400
    work = read(f'{RUTHS}"Go home," said Clara.\n{walk}{line}\n{chapter("", "Tom")}')
    assert speakers(work)[-4:] == ["Tom", narrator] * 2


def test_a_newcomer_is_none_of_those_who_spoke_before(read):
    work = read('"Rain," said Tom.\n"Snow," said Ruth.\n"Tickets," said a porter whom they knew.')
    assert speakers(work)[-1] == "the porter"


def test_a_description_that_keeps_answering_to_a_name_is_that_person(read):
    talk = '"Is it dry, Clara?" asked Tom.\n"Not yet," said the girl.\n' * 4
    assert set(speakers(read(f"Clara hung out the sheets.\n{talk}"))) == {"Tom", "Clara"}


def test_a_first_name_and_a_surname_that_answer_to_each_other_are_one_person(read):
    talk = '"Is it dry, Mr. Hale?" asked Ruth.\n"Not yet," said Edwin.\n' * 3
    assert names_of(read(talk), "Edwin") == {"Edwin", "Mr. Hale"}


def test_a_title_alone_is_its_bearer(read):
    work = read('"Halt," said Colonel Hale.\n"Why?" asked Ruth.\n"Mud," said the Colonel.')
    assert speakers(work)[0] == speakers(work)[2]


@pytest.mark.parametrize(
    "line",
    [
        'Ruth, who had never liked Clara, replied: "No."',
        'Ruth said, "No," while Clara turned away.',
        '"No," was Ruth\'s answer.',
        'Ruth looked hard at Clara and said:\n"No."',
    ],
)
def test_the_subject_of_a_tag_is_told_from_the_others_in_it(read, line):
    work = read(f'Clara and Ruth came in.\n"Tea?" asked Tom.\n"Yes," said Clara.\n{line}')
    assert speakers(work)[-1] == "Ruth"


def test_a_long_run_of_bare_speeches_alternates(read):
    run = (
        "Not very.|Shall we walk?|If you like.|Which way?|By the river.|It is muddy.|I have boots."
    )
    lines = "\n".join(f'"{line}"' for line in run.split("|"))
    work = read(f'Ruth met Clara at the gate.\n"Is it late?" asked Ruth.\n{lines}')
    assert speakers(work)[:7] == ["Ruth", "Clara"] * 3 + ["Ruth"]
    assert speakers(work)[7] == "Clara" or work.turns[7].confidence < 0.6  # far from any tag


def test_a_country_that_acts_is_no_woman(read):
    work = read('Tom came from India. He was born in India. India called him.\n"Soon," said Tom.')
    assert [c.name for c in work.characters] == ["Tom"]


@pytest.mark.parametrize("noun", ["judge", "owl", "foreman"])
def test_a_described_speaker_is_not_the_named_bystander(read, noun):
    talk = f'"Why?" asked Tull.\n"It rained," said the clerk.\n"When?" asked the {noun}.\n"In June," said the clerk.\n'
    found = speakers(read(f"Gordon Tull rose.\n{talk * 3}"))
    assert found == ["Tull", "the clerk", f"the {noun}", "the clerk"] * 3


def test_a_description_is_whoever_the_text_says_it_is(read):
    work = read("""
        Tom sat down by a woman in a shawl.
        "Cold night," said the woman.
        "It is. Who are you?" asked Tom.
        "My name is Imogen."
        "Going far?" asked Tom.
        "To the coast," said the woman.
    """)
    assert speakers(work) == ["Imogen", "Tom", "Imogen", "Tom", "Imogen"]


def test_beats_in_the_present_tense_with_pronouns_and_owners(read):
    work = read("""
        Ruth drops the keys on the table. Tom and Edwin look up.
        She folds her arms. "Well?"
        Edwin's voice is flat. "It sank."
        Tom shrugs. "Most of it."
        Her eyes narrow. "Which part?"
    """)
    assert speakers(work) == ["Ruth", "Edwin", "Tom", "Ruth"]


def test_names_that_are_words_and_slips_of_the_pen(read):
    work = read("""
        There was no hope of tea, and the rain went on.
        "Rain," French said.
        "Snow," Hope said.
        "Hail," said Philippa.
        Philippa sat down by the stove, and she warmed her hands.
        "Sleet," said Philipa.
    """)
    assert speakers(work) == ["French", "Hope", "Philippa", "Philippa"]


MEN = '"Is that by Jane Austen?" asked Tom.\n"No, by Mary Shelley," said Edwin.\n'


@pytest.mark.parametrize(
    ("narration", "score"),
    [
        ("Tom had once loved Clara, and Ruth had said so.", 0),
        ("Clara poured the tea. Tom hugged Ruth.", 1),
        ("Clara and Ruth were waiting by the door.", 1),
        ('Clara rose. "Thank you for that bag, Mrs. Oakes."', 1),
        ('Clara rose. "This is your aunt Zorbella, she is deaf."', 1),
    ],
)
def test_women_who_are_only_mentioned_do_not_count(read, narration, score):
    assert speakingparts.score_bechdel(read(f"{MEN}{narration}")).score == score


def test_a_pronoun_after_a_question_is_the_thinkers(read):
    work = read('"Rain," said Quell. Was Quell lying? She could not tell.\n"Snow," said Ruth.')
    assert [c.clues for c in work.characters if c.name == "Quell"] == [()]


def test_the_thesiss_method_counts_those_who_are_mentioned(save):
    work = speakingparts.read(save("story.txt", prose(MEN)), "novel", method="published")
    assert speakingparts.score_bechdel(work).score == 1


def test_a_narrator_who_calls_herself_by_name_stays_the_narrator(read):
    later = chapter("Chapter 2", "Tom") + "Take care, Ruth, I thought. Go home, Ruth, and sleep.\n"
    first = chapter("Chapter 1", "Tom") + "My name is Ruth.\n"
    work = read(f'{first}{later * 8}"Amen, Clara," said Tom.\n"Yes," I said.')
    assert set(speakers(work)) == {"Tom", "Ruth"}


def test_one_stray_name_in_a_long_book_does_not_name_its_narrator(read):
    work = read(chapter("Chapter 1", "Tom") * 30 + '"Amen, Clara," said Tom.\n"Yes," I said.')
    assert speakers(work)[-1] == "Narrator"
