"""What is speech, what is a direction, and where a scene ends."""

from zipfile import ZipFile

import pytest
from fpdf import FPDF

from speakingparts import Pipeline

TALK = "ODILE. Is it dry?\n\nBRAM. Not yet.\n\nODILE. Shall we wait?\n\nBRAM. We must.\n\n"


def said(work):
    return [f"{turn.speaker}: {turn.text}" for turn in work.turns]


def test_the_licence_contents_preface_and_notes_are_no_speech(play):
    work = play(
        "Title: The Loft\n\n*** START OF THE PROJECT GUTENBERG EBOOK THE LOFT ***\n\n"
        "CONTENTS\n\nACT I. A loft.\n\nACT II. A yard.\n\n"
        "PREFACE\n\nI am proudest of this line:\n\nODILE. Is it dry?\n\n"
        f"ACT I\n\n{TALK}ACT II\n\n{TALK}NOTES\n\nBRAM. The first edition has Abram.\n\n"
        "*** END OF THE PROJECT GUTENBERG EBOOK THE LOFT ***\n\nODILE. You may copy this.\n"
    )
    assert [turn.heading for turn in work.turns] == ["ACT I"] * 4 + ["ACT II"] * 4
    assert "Left out 2 line(s)" in work.notes[0]


def test_headings_name_the_act_and_the_scene(play):
    headings = ["PROLOGUE", "ACT THE FIRST", "Scene 2.--A yard.", "ACT II, SCENE 3 - Loft", "[SCENE IV. _A lane._]", "Actus Tertius. Scena Prima."]  # fmt: skip
    work = play("".join(f"{heading}\n\n{TALK}" for heading in headings))
    assert list({turn.scene: turn.heading for turn in work.turns}.values()) == [
        "PROLOGUE",
        "ACT THE FIRST",
        "ACT THE FIRST, SCENE 2",
        "ACT II, SCENE 3",
        "ACT II, SCENE IV",
        "ACTUS TERTIUS, SCENA PRIMA",
    ]


def test_places_are_scenes_where_none_are_numbered(play):
    work = play(f"PROLOGUE\n\n{TALK}THE MILL POND.\n\n{TALK}* * * * *\n\n{TALK}".replace("ODILE.", "_Odile._").replace("BRAM.", "_Bram._"))  # fmt: skip
    assert [(t.scene, t.heading) for t in work.turns[::4]] == [
        (1, "PROLOGUE"),
        (2, "THE MILL POND"),
        (3, "THE MILL POND"),
    ]


def test_directions_in_brackets_and_italics(play):
    work = play("""
        ODILE. [_Crossly._] Who has (if I may ask) moved the _long_ ladder?[1]

        BRAM. I have. [_He points at_
        ODILE. _She frowns._

        _A bell rings._ ODILE _looks up._

        ODILE, _aside_. You would. [_Sits._] Bring it back.

        BRAM. At once.                      _Exit._
    """)
    assert said(work) == [
        "ODILE: Who has (if I may ask) moved the long ladder?",
        "BRAM: I have.",
        "ODILE: You would.",
        "ODILE: Bring it back.",
        "BRAM: At once.",
    ]
    assert [turn.sub_scene for turn in work.turns] == [0, 0, 1, 1, 1]


def test_round_brackets_are_directions_where_there_are_no_square_ones(play):
    work = play("""
        Odile (at the hatch). Who is there? (She listens.) Is it you?

        Bram. It is (as you well know) the sweep.

        (He climbs in.

        The soot falls.)

        Odile. Wipe your feet.

        Bram (humbly): I will.
    """)
    assert said(work) == [
        "Odile: Who is there?",
        "Odile: Is it you?",
        "Bram: It is (as you well know) the sweep.",
        "Odile: Wipe your feet.",
        "Bram: I will.",
    ]


def test_directions_without_any_mark(play):
    work = play("""
        ACT I

        A loft at dusk. The visitor would think it deserted.

        THE LODGER [at the hatch] Is anyone at home?

        ODILE. Nobody.

        The lodger climbs in and sits on a trunk. He is a man who has never in his
        life been put off by an answer.

        A PASSING SWEEP [from below] Mind the soot!

        THE LODGER. I shall wait.

        And while I wait, you may make me some tea.

        ODILE. I may not.
    """)
    assert said(work) == [
        "THE LODGER: Is anyone at home?",
        "ODILE: Nobody.",
        "A PASSING SWEEP: Mind the soot!",
        "THE LODGER: I shall wait.",
        "THE LODGER: And while I wait, you may make me some tea.",
        "ODILE: I may not.",
    ]


def test_directions_between_speeches_without_blank_lines(play):
    work = play("""
        Scene One
        JO: You're early.
        Pause.
        SAM: I brought tea.
        Sam puts the tray down.
        JO (CONT'D): Thanks.
        SAM: Drink it.
    """)
    assert [t.text for t in work.turns] == [
        "You're early.",
        "I brought tea.",
        "Thanks.",
        "Drink it.",
    ]


def test_an_indent_shows_the_cues_of_an_old_spelling_edition(play):
    work = play("""
        Enter Odile and Bramwell.

          Odi. Who is there? Stand and vnfold
        your selfe
          Bram. A friend

           Odi. You come most late
        Exit Odile.

          Bram. Good night
    """)
    assert [turn.speaker for turn in work.turns] == ["Odile", "Bramwell"] * 2
    assert work.turns[2].text == "You come most late"


def test_a_direction_that_opens_with_a_name_is_no_cue(play):
    work = play(
        f"{TALK}ODILE, _who has heard nothing, opens\nthe hatch._\n\nODILE. ... Is it raining?\n"
    )
    assert said(work)[4:] == ["ODILE: ... Is it raining?"]


def test_two_cues_on_one_line_speak_together(play):
    work = play(TALK.replace(". ", ".\n") + "ODILE. BRAM.\nAt last!\n")
    assert said(work)[-1] == "ODILE and BRAM: At last!"


def test_an_ode_stays_with_the_chorus(play):
    work = play("""
        DRAMATIS PERSONAE

        IANTHE, daughter of the king.
        CHORUS of Weavers.

        Scene: Before the palace.

        IANTHE
        Why stand you idle, women, at the gate?

        CHORUS
        (Str. 1)
        The loom is still, the shuttle lies.

        ANTISTROPHE

        The thread is cut, the daylight dies,
        And night is on the hill.

        IANTHE
        Then I will weave alone.
        [Exit IANTHE]

        CHORUS
        We fear for you.
    """)
    assert [turn.speaker for turn in work.turns] == [
        "IANTHE",
        "CHORUS",
        "CHORUS",
        "IANTHE",
        "CHORUS",
    ]
    assert work.turns[2].text.startswith("The thread is cut")


def test_the_names_under_a_scene_heading_are_no_cue(play):
    speeches = "ODILE\nIs it dry?\n\nBRAM (to Odile)\nNot yet.\n\n"
    work = play(
        f"ACT I\n\nSCENE I\n\nODILE, BRAM\n\n{speeches}SCENE II\n\nBRAM, ODILE\n\n{speeches}"
    )
    assert said(work) == ["ODILE: Is it dry?", "BRAM: Not yet."] * 2


def test_a_speech_without_a_cue_goes_to_whoever_has_just_entered(play):
    work = play(f"SCENE I\n\n{TALK}[_Exit._\n\n_Enter_ ODILE.\n\nWhere has he put my brush?\n")
    assert said(work)[-1] == "ODILE: Where has he put my brush?"
    assert any("without a cue" in note for note in work.notes)


def test_two_women_who_miss_each_other_do_not_talk(play):
    alone = "{}. Where can I have left the key of the apple loft this time?\n\n[Exit.]\n\n[Enter {}.]\n\n"
    text = "ACT I\n\n" + (alone.format("MARTHA", "ALICE") + alone.format("ALICE", "MARTHA")) * 2
    assert Pipeline().score(play(text)).score == 1
    assert Pipeline().score(play(text.replace("[Exit.]", ""))).score == 3


def test_sound_and_music_are_not_speakers(play):
    work = play("""
        SCENE 1. INT. LOFT
        1. MUSIC:     THEME, THEN UNDER
        2. ODILE:     (OFF) Is it dry up
                      there?
        3. SFX:       A LADDER CREAKS
                      AND SLIPS
        4. BRAM:      Not yet.
        SCENE 2. EXT. YARD
        1. ODILE:     Shall we wait?
        2. GRAMS:     RAIN
        SCENE 3. INT. LOFT
        1. BRAM:      We must.
    """)
    assert said(work) == ["ODILE: Is it dry up there?", "BRAM: Not yet.", "ODILE: Shall we wait?", "BRAM: We must."]  # fmt: skip
    assert [turn.scene for turn in work.turns] == [1, 1, 2, 3]


def test_a_list_of_persons_may_look_like_cues_and_run_into_the_dialogue(play):
    work = play(f"CHARACTERS\n\nODILE. A painter.\n\nBRAM. Her brother.\n\n{TALK}")
    assert said(work)[0] == "ODILE: Is it dry?"
    assert work.characters[1].gender == "male"


def test_a_play_goes_on_after_a_line_that_looks_like_the_heading_of_notes(play):
    work = play(f"ACT I\n\n{TALK * 9}SHE TAKES NOTES\n\n{TALK}")
    assert len(work.turns) == 40


def test_an_anthology_says_that_it_is_one(play):
    one = "CHARACTERS\n\nODILE\nBRAM\n\nSCENE: A loft.\n\n" + TALK + "CURTAIN\n\n"
    other = one.replace("ODILE", "IDA").replace("BRAM", "COLM").replace("SCENE:", "SCENE I.")
    work = play(f"THE LOFT\n\n{one}THE YARD\n\n{other}")
    assert [turn.scene for turn in work.turns] == [1] * 4 + [2] * 4
    assert any("several plays" in note for note in work.notes)


def test_italic_paragraphs_of_a_web_page_are_directions(play):
    talk = "".join(f"<p>{speech}</p><p>[Pause.]</p>" for speech in TALK.split("\n\n")[:4])
    work = play(
        f"<html><body>{talk}<p><i>Rain drums on the slates.</i></p></body></html>", "loft.html"
    )
    assert said(work)[-1] == "BRAM: We must."
    assert work.turns[0].start is None


def test_a_word_document(save):
    paragraphs = ["Act One", *(["Odile", "(softly)", "Is it dry?", "Bram", "Not yet."] * 2)]
    body = "".join(f"<p><r><t>{text}</t></r></p>" for text in paragraphs)
    path = save("loft.docx", b"")
    with ZipFile(path, "w") as archive:
        space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        archive.writestr(
            "word/document.xml", f'<document xmlns="{space}"><body>{body}</body></document>'
        )
    assert said(Pipeline().parse(path)) == ["Odile: Is it dry?", "Bram: Not yet."] * 2


@pytest.mark.parametrize("pages", [3, 4])
def test_a_typed_play_as_pdf_loses_its_running_heads_but_no_cue(save, pages):
    replies = ["I think not.", "Ask me later.", "It is now.", "Touch it."][:pages]
    pdf = FPDF()
    pdf.set_font("Courier", size=12)
    for page in range(1, pages + 1):
        pdf.add_page()
        lines = [f"THE LOFT{page:>50}", "", "ACT ONE" if page == 1 else "", ""]
        for name, text in (
            ("ODILE", "Is the paint on the hatch dry?"),
            ("BRAM", replies[page - 1]),
        ):
            lines += [f"{name:>35}", text, ""]
        for row, line in enumerate(lines):
            pdf.text(20, 20 + 5 * row, line)
    work = Pipeline().parse(save("loft.pdf", bytes(pdf.output())))
    assert work.kind == "play"
    assert said(work)[::2] == ["ODILE: Is the paint on the hatch dry?"] * pages
    assert said(work)[1::2] == [f"BRAM: {reply}" for reply in replies]
