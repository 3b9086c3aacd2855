import contextlib
import time

import pytest
from examples import said

import speakingparts
from speakingparts.errors import InputError
from speakingparts.files.documents import read_document
from speakingparts.readers.survey import kind_of

TALK = [("Ann", "Soup?"), ("Bo", "Please."), ("Ann", "Bread?"), ("Bo", "No.")]
PROSE = "The ferry was late, and nobody on the pier had thought to bring a coat.\n\n" * 20


def written(pattern):
    return "".join(pattern.format(n=n, who=who, words=words) for n, (who, words) in enumerate(TALK))


@pytest.mark.parametrize(
    ("pattern", "second_time"),
    [
        ("[00:00:0{n}] {who}: {words}\n", "00:00:01"),
        ("0:0{n} - {who}: {words}\n", "0:01"),
        ("(00:0{n}) {who}: {words}\n", "00:01"),
        ("[00:0{n}.000 --> 00:0{n}.900] [{who}]: {words}\n", "00:01.000"),
        ("[00:0{n}] <{who}> {words}\n", "00:01"),
        ("00:00:0{n}\t{who}\t{words}\n", "00:00:01"),
        ("{who} [00:00:0{n}]: {words}\n", "00:00:01"),
        ("{who} (00:0{n}) {words}\n", "00:01"),
        ("{who} 00:00:0{n}: {words}\n", "00:00:01"),
        ("{who}: [00:0{n}] {words}\n", "00:01"),
        ("{who}: 00:00:0{n} {words}\n", "00:00:01"),
        ("{who}: {words} [00:0{n}]\n", "00:01"),
        ("{who}: {words} #00:00:0{n}-4#\n", "00:00:01-4"),
        ("00:00:0{n}\n{who}: {words}\n\n", "00:00:01"),
        ("{who}  0:0{n}\n{words}\n\n", "0:01"),
        ("{who} (00:0{n}):\n{words}\n\n", "00:01"),
        ("{who}: (00:0{n})\n\n{words}\n\n", "00:01"),
        ("[{who}] 10:00:0{n}\n{words}\n\n", "10:00:01"),
        ("00:00:0{n} {who}\n{words}\n", "00:00:01"),
        ("{who}\n00:0{n}\n{words}\n\n", "00:01"),
        ("00:0{n}\n{who}\n{words}\n\n", "00:01"),
        ("**{who}** (00:0{n}): {words}\n\n", "00:01"),
        ("{who}:\n  {words}\n", ""),
        ("{who} - {words}\n", ""),
        ("[{who}] {words}\n", ""),
        ("{who} [on radio]: {words}\n", ""),
        ("{who} [on radio: {words}\n", ""),
        (">> {who}: {words}\n", ""),
        ("[A bell rings]{who}: {words}", ""),
    ],
)
def test_labels_and_times_in_any_position(save, pattern, second_time):
    text = written(pattern)
    work = speakingparts.read(save("a.txt", text))
    assert [(who, words.removesuffix("[A bell rings]")) for who, words in said(work)] == TALK
    assert work.turns[1].time == second_time
    assert all(text[turn.start : turn.end] == turn.text for turn in work.turns)


@pytest.mark.parametrize(
    ("name", "above", "pattern", "below"),
    [
        ("a.md", "", "**{who}:** {words}\n\n", ""),
        ("a.txt", "", "**{who}**: *{words}*\n", ""),
        ("a.md", "", "**{who}:**{words}\n", ""),
        ("a.md", "", "- __{who}__ {words}\n", ""),
        ("a.md", "", "> _{who}:_ [{words}](page.html)\n>\n", ""),
        ("a.md", "", "1. {who}: {words}\n", ""),
        ("a.md", "", "**{who}**\n{words}\n\n", ""),
        ("a.md", "---\ntitle: Lunch\n---\n", "**{who}:** {words}\n\n---\n\n", ""),
        ("a.md", "| Line | Speaker |\n|---|---|\n", "| {words} | **{who}** |\n", ""),
        ("a.txt", "Speaker | Text\n--- | ---\n", "{who} | {words}\n", ""),
        ("a.txt", "{{Infobox\n|writer = Al: Roe\n}}\n", ":'''[[{who} Lee|{who}]]''': {words}\n", "[[Category:Lunch]]"),
        ("a.txt", "", "* [[{who}]]: ''{words}''<ref>A note.</ref>\n", ""),
        ("a.txt", "", ";{who}\n:{words}\n", ""),
        ("a.txt", "", "; {who} : {words}\n", ""),
        ("a.txt", "", "{{{{d|{who}|{words}}}}}\n", ""),
        ("a.txt", "", "{{{{Line|speaker={who}|text={words}}}}}\n", ""),
        ("a.txt", "", "{{{{{who}}}}}: {words}\n", ""),
        ("a.txt", "{{Dialogue\n", "|{who}|{words}\n", "}}"),
        ("a.txt", '{| class="wikitable"\n', '|-\n! scope="row" | {who}\n| {words}\n', "|}"),
        ("a.txt", "{|\n! Speaker !! Dialogue\n", "|-\n| [[{who}]] || {words}\n", "|}"),
        ("a.html", "<nav>Home: here</nav>", "<p><b>{who}</b>: {words}<sup>[1]</sup></p>", ""),
        ("a.html", "", "<p><strong>{who}</strong> {words}", ""),
        ("a.html", "", "<p><b>{who}</b><br>{words}</p>", ""),
        ("a.html", "<dl>", "<dt>{who}<dd>{words}", "</dl>"),
        ("a.html", "<table><tr><th>Time<th>Character<th>Line", "<tr><td>0:0{n}<td>{who}:<td><p>{words}</p>", "</table>"),
        ("a.html", "<table><tr><td>Menu<td>", "{who}: {words}<br>\n", "</table>"),
    ],
)  # fmt: skip
def test_markup(save, name, above, pattern, below):
    work = speakingparts.read(save(name, above + written(pattern) + below))
    assert said(work) == TALK
    assert {turn.scene for turn in work.turns} == {1}


def test_a_web_page_gives_the_lines_of_its_file(save):
    page = "<h2>Deck</h2>\n<p>Ann: Soup?</p>\n\n<h2>Galley</h2>\n<p>\nBo: Yes &amp; no.</p>"
    turns = speakingparts.read(save("a.html", page)).turns
    assert [(t.line, t.heading, t.text) for t in turns] == [(2, "Deck", "Soup?"), (6, "Galley", "Yes & no.")]  # fmt: skip


@pytest.mark.parametrize(
    ("mark", "heading"),
    [
        ("[Bridge]", "Bridge"),
        ("[Ann's living room]", "Ann's living room"),
        ("[Ann and Bo's flat]", "Ann and Bo's flat"),
        ("[Waiting room, night]", "Waiting room, night"),
        ("[Kitchen. Bo is cooking.]", "Kitchen. Bo is cooking."),
        ("[At the harbour office]", "At the harbour office"),
        ("[Two days later]", "Two days later"),
        ("[Scene: A deck]", "A deck"),
        ("(Cut to the deck)", "Cut to the deck"),
        ("--- Kitchen ---", "Kitchen"),
        ("--- Vulcan ---", "Vulcan"),
        ("ACT 1, SCENE 1 - Place", "ACT 1, SCENE 1 - Place"),
        ("Scene 2: Place", "Scene 2: Place"),
        ("INT. SHED - DAY", "INT. SHED - DAY"),
        ("THE KITCHEN", "THE KITCHEN"),
        ("## Anywhere", "Anywhere"),
        ("== Anywhere ==", "Anywhere"),
        ("* * *", ""),
    ],
)
def test_a_place_line_starts_a_scene(save, mark, heading):
    path = save("a.txt", f"Ann: Soup?\nBo: No.\n{mark}\nAnn: Why?\n")
    turns = speakingparts.read(path, "transcript").turns
    assert [(turn.scene, turn.heading) for turn in turns] == [(1, ""), (1, ""), (2, heading)]


@pytest.mark.parametrize(
    "direction",
    [
        "[laughs]", "[Laughter]", "(Ann leaves)", "[Ann leaves the room]", "[Ann hurries upstairs]",
        "[Door opens]", "[Knock at the door]", "[Enter Bo]", "[She fidgets]", "[Bo fidgets]",
        "[In French]", "[To Bo]", "[Pause]", "[PHONE RINGING]", "(Kaboom)", "[A beat]",
        "[Ann looks\nround the kitchen]",
    ],
)  # fmt: skip
def test_a_direction_starts_none(save, direction):
    work = speakingparts.read(save("a.txt", f"[Deck]\nAnn: Soup?\n{direction}\nBo: No.\n"))
    assert [(t.scene, t.heading, t.text) for t in work.turns] == [(1, "Deck", "Soup?"), (1, "Deck", "No.")]  # fmt: skip


def test_a_text_that_opens_with_a_place_may_have_any_name_for_one(save):
    work = speakingparts.read(save("a.txt", "[Vulcan]\nAnn: Hot.\n[Ops]\nBo: Cold.\nAnn: Yes."))
    assert [turn.heading for turn in work.turns] == ["Vulcan", "Ops", "Ops"]


def test_credits_and_header_fields_are_not_speakers(save):
    header = "Written by: Al Roe\nOriginal Airdate: 6 May\nStardate: 4.5\nDirector: Di Ray\n\n"
    work = speakingparts.read(save("a.txt", header + "Director: Cut!\nAnn: Why?\nCLOSE ON: Ann."))
    assert said(work) == [("Director", "Cut!"), ("Ann", "Why?")]


def test_a_wrapped_speech_keeps_all_its_lines(save):
    text = (
        "Ann: I went down to the pier this morning and there was\n"
        "only one thing to say: the ferry had gone out already.\n"
        "He had taken it.\n"
        "Bo: No.\n"
        "Bo walks off.\n"
        "Ann: Yes.\n"
    )
    (ann, bo, _) = speakingparts.read(save("a.txt", text)).turns
    assert ann.text.endswith("to say: the ferry had gone out already. He had taken it.")
    assert bo.text == "No."


def test_paragraphs_under_a_timed_name_are_one_speech(save):
    text = "Ann Lee  0:03\nOne Thing: soup.\n\n0:40\nThen bread.\n\nSpeaker 2  1:03\nAt 10:30?\n"
    assert said(speakingparts.read(save("a.txt", text))) == [
        ("Ann Lee", "One Thing: soup. Then bread."),
        ("Speaker 2", "At 10:30?"),
    ]


def test_a_time_that_is_spoken_stays(save):
    work = speakingparts.read(save("a.txt", "Ann: When?\nBo: 10:30\nAnn: 10:45 is better.\n"))
    assert [(t.text, t.time) for t in work.turns[1:]] == [("10:30", ""), ("10:45 is better.", "")]


def test_anonymous_speakers_are_read_and_the_note_says_how_to_name_them(save):
    path = save("a.txt", "SPEAKER_00: Is the soup hot?\nSPEAKER_01: The soup is cold.\n" * 3)
    work = speakingparts.read(path)
    assert not any(character.named for character in work.characters)
    assert "`Ann,SPEAKER_00,female,yes`" in work.notes[0]
    names = "character,aliases,gender,named\nAnn,SPEAKER_00,female,yes\nEve,SPEAKER_01,female,yes\n"
    pipeline = speakingparts.Pipeline(characters=save("names.csv", names))
    assert pipeline.score(pipeline.read(path)).score == 3


def test_timed_captions_without_speakers_are_refused(save):
    with pytest.raises(InputError, match="name no speakers"):
        speakingparts.read(save("a.txt", "0:01\nis the soup hot\n0:04\nno it is cold\n" * 4))


def test_prose_is_refused_as_a_transcript(save):
    with pytest.raises(InputError, match="does not read as a transcript: 1 line"):
        speakingparts.read(save("a.txt", PROSE + "Ann: Soup?\n"), kind="transcript")


@pytest.mark.parametrize(
    "text",
    [
        PROSE,
        "Dear Ann:\n\nI am well.\n\nDear Bo:\n\nSo am I.\n\n" * 4,
        "Monday: Rain.\nFriday: More rain.\n" * 4,
        "INT. SHED - DAY\n\nANGLE ON: a boat.\n\nANN\nSoup?\n\nCLOSE ON: a pot.\n\nBO\nNo.\n\n" * 5,
        "Title: Lunch\nTheme: Hunger\nChapter 1: Ann cooks\nChapter 2: Bo eats\n",
        "".join(
            f"{word}: a part of a boat.\n"
            for word in ["Bow", "Keel", "Mast", "Oar", "Helm", "Hull"]
        ),
    ],
)
def test_what_is_no_dialogue_is_no_transcript(save, text):
    assert kind_of(read_document(save("a.txt", text))) != "transcript"


def test_speeches_under_slug_lines_are_a_transcript(save):
    text = ("INT. SHED - DAY\n" + written("{who}: {words}\n")) * 3
    assert speakingparts.read(save("a.txt", text)).kind == "transcript"


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.srt"])
@pytest.mark.parametrize("unit", ["[", "{{a|", "[[a|", "<b>", "*a ", "( ", " ", "0:00 ", "a.Bo: ", "♪", "{{\n"])  # fmt: skip
def test_runs_of_marks_take_no_time(save, name, unit):
    above = "1\n00:00:01,000 --> 00:00:02,000\n" if name == "a.srt" else "'''Ann:''' Soup?\n"
    path = save(name, f"{above}Bo: No{unit * 5000}.\n")
    started = time.process_time()
    with contextlib.suppress(InputError):
        speakingparts.Pipeline().parse(path, kind="transcript")
    assert time.process_time() - started < 3


def test_markup_with_carriage_returns_for_line_ends(save):
    text = "Lunch\r" + written("'''{who}:''' {words}\r")
    assert said(speakingparts.read(save("a.txt", text))) == TALK


def test_a_known_name_alone_in_brackets_is_a_cue(save):
    text = written("#### {who}\n\n{words}\n\n") * 2 + "#### [Ann]\n\nAs you like.\n"
    assert said(speakingparts.read(save("a.md", text))) == [*TALK, *TALK, ("Ann", "As you like.")]


@pytest.mark.parametrize(
    "pattern",
    [
        "Panel {n}: The kitchen, from above.\n\n{who}: {words}\n\n",
        "PANEL {n}\nThe kitchen, from above.\n\n{n} {who} (OFF): {words}\n\n",
    ],
)
def test_a_comics_panels_are_not_spoken(save, pattern):
    text = written(pattern).replace("Ann", "ANN").replace("Bo", "BO") * 2
    expected = [(who.upper(), words) for who, words in TALK] * 2
    assert said(speakingparts.read(save("a.txt", text))) == expected
