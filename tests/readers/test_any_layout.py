"""One dialogue, in layouts that no reader knows by name, gives the same speakers and words."""

import json

import pytest
from examples import said

import speakingparts
from speakingparts.errors import InputError

TALK = [
    ("Odile", "Is the second coat dry yet?"),
    ("Marta", "Not by the window, so keep your sleeves off it."),
    ("Odile", "Then I will start on the stairs."),
    ("Marta", "Take the wide brush, and leave me the roller."),
    ("Odile", "Where did you put the tray?"),
    ("Marta", "Behind you, under the dust sheet."),
]
STYLES = "[Script Info]\nTitle: Loft\n\n[Events]\nFormat: Start, End, Style, Name, Text\n"
DEFINES = 'define odile = Character("Odile")\ndefine marta = Character(_("Marta"), color="#fff")\n'


def written(pattern, above="", below=""):
    lines = (
        pattern.format(n=n, who=who, WHO=who.upper(), var=who.lower(), words=words)
        for n, (who, words) in enumerate(TALK, start=1)
    )
    return above + "".join(lines) + below


def heard(work):
    return [(who.title(), words) for who, words in said(work)]


LAYOUTS = {
    "headings.md": ("#### {WHO}\n\n{words}\n\n", "---\ntitle: Loft\nauthor: Al Roe\n---\n\n"),
    "headings with asides.md": ("### {who} (softly)\n\n_(low)_ {words}\n\n##### [A creak.]\n\n",),
    "headings under a scene.md": ("### {who}\n{words}\n\n", "# Loft\n\n## The stairs\n\n"),
    "headings.html": ("<h4>{who}</h4><p>{words}</p>",),
    "classes.html": ('<div class="speaker">{who}</div><div class="line">{words}</div>',),
    "declared directions.html": ('<p><b>{who}</b> <span class="stage">Waves his hat.</span> {words}</p>',),
    "italic directions.html": ("<p>{who}: <i>Looking for his hat.</i> {words}</p>",),
    "italic directions.md": ("**{who}:** *sighs* {words}\n\n",),
    "definitions.html": ("<dt>{WHO}</dt><dd>{words}</dd>", "<dl>", "</dl>"),
    "notes beside.html": ("<tr><td>{who}<td>{words}<td>She climbs the ladder, and looks round the whole loft.", "<table>"),
    "counted.txt": ("{n}. {who}: {words}\n",),
    "counted above.txt": ("{n} - {WHO}\n{words}\n\n", "INT. LOFT - DAY\n\n"),
    "counted in columns.txt": ("{n}\t{who}\t{words}\n",),
    "quoted names.txt": ('"{who}": "{words}"\n',),
    "quoted speech.txt": ('{who} "{words}"\n',),
    "brackets above.txt": ("[{who}]\n{words}\n\n",),
    "handles.txt": ("@{who}: {words}\n",),
    "arrows.txt": ("{who}> {words}\n",),
    "odd marks.txt": ("♦ ({n}) {who}: {words}\n",),
    "semicolons.txt": ("{who}; {words}\n",),
    "round brackets.txt": ("({who}) {words}\n",),
    "name last.txt": ("{words} ({who})\n",),
    "own delimiter.txt": ("L{n} +$+ u{n} +$+ {WHO} +$+ {words}\n",),
    "code.txt": ('  {{name: "{who}", say: "{words}"}},\n', "const script = [\n", "];"),
    "tags above.txt": ("<<{who}>>\n{words}\n\n",),
    "records.yaml": ("  - speaker: {who}\n    mood: calm\n    text: '{words}'\n", "lines:\n"),
    "spans.html": ('<div><span class="name">{who}</span><span>{words}</span></div>',),
    "centred.md": ("<center>{WHO}</center>\n\n> {words}\n\n", "INT. LOFT - DAY\n\n"),
    "bold cues under slug lines.html": ("<p><b>{WHO}</b><br>{words}</p><p>Rain falls.</p>", "<p>INT. LOFT - DAY</p>"),
    "italics in a play.txt": ("{WHO}. _Looking for his hat._ {words}\n\n",),
    "a date above.txt": ("{who}: {words}\n", "Exported: 2019-06-25\n"),
    "retyped.rpy": ('\xa0\xa0{var}\xa0"{words}"\r', DEFINES.replace("\n", "\r")),
    "a play in a list.md": ("- **{who}.** {words}\n", "# Act I\n\n"),
    "definitions.org": ("- {who} :: {words}\n", "* Act 1\n"),
    "a macro.tex": ("\\speaker{{{who}}} {words}\n\n",),
    "dramatist.tex": ("\\{var}speaks \\direct{{low}} {words}\n\n",),
    "screenplay.tex": ("\\begin{{dialogue}}[low]{{{who}}}\n{words}\n\\end{{dialogue}}\n\n", "\\intslug[day]{Loft}\n\n"),
    "bars.txt": ("{who} | {words}\n",),
    "bracketed directions.txt": ("{who}: (to him) {words} [He nods.]\n",),
    "one paragraph.txt": ("{who}: {words} ",),
    "no header.csv": ('{who},"{words}"\n',),
    "no header, speaker last.tsv": ("{n}\tPilot\t{words}\t{who}\n",),
    "unknown header.csv": ('{n},{who},"{words}"\n', "nr,figur,replik\n"),
    "one column.csv": ('"{WHO}: {words}"\n', "SCENE 1\n"),
    "one column, unquoted.csv": ("{WHO}: {words}\n",),
    "labels in the text.csv": ('{n},"{who}: {words}"\n', "id,text\n"),
    "attributes.xml": ('<l who="{who}" n="{n}">{words}</l>', "<show><title>Loft</title>", "</show>"),
    "elements.xml": ("<t><a>{who}</a><b><stage>waving:</stage> {words}</b></t>", "<x>", "</x>"),
    "siblings.xml": ("<SPEAKER>{WHO}</SPEAKER><LINE>{words}</LINE>", "<PLAY><SCENE>", "</SCENE></PLAY>"),
    "name last.xml": ("<row><text>{words}</text><speaker>{who}</speaker></row>", "<rows>", "</rows>"),
    "names.ass": ("Dialogue: 0:00:0{n}.00,0:00:0{n}.90,Main,{who},{{\\i1}}{words}\n", STYLES),
    "styles.ssa": ("Dialogue: 0:00:0{n}.00,0:00:0{n}.90,{who},,{words}\n", STYLES),
    "game.rpy": ('    {var} happy "{{b}}{words}{{/b}}"\n    play sound "drip.ogg"\n', DEFINES + "label start:\n"),
    "game.yarn": ("<<wait {n}>>\n{who}: {words} #line:0{n}\n", "title: Loft\ntags: a\n---\n", "===\n"),
}  # fmt: skip


@pytest.mark.parametrize("name", LAYOUTS)
def test_text_tables_and_markup(save, name):
    assert heard(speakingparts.read(save(name, written(*LAYOUTS[name])))) == TALK


SHAPES = {
    "lists": {"TURNS": [{"NAMES": [who], "UTTERANCES": words.split(" ", 1)} for who, words in TALK]},
    "unknown keys": [{"nr": n, "figur": who, "replik": words} for n, (who, words) in enumerate(TALK)],
    "pairs": {"about": {"tags": ["paint", "loft"]}, "script": TALK},
    "strings": {"lines": [f"{who}: {words}" for who, words in TALK]},
    "names as keys": [{who: words} for who, words in TALK],
    "columns": {"speaker": dict(enumerate(who for who, _ in TALK)), "text": dict(enumerate(words for _, words in TALK))},
    "two keys": [{"type": "stage", "text": "A loft."}, *({"who": who, "lines": [words]} for who, words in TALK)],
    "by id": {f"line{n}": {"who": who, "text": words} for n, (who, words) in enumerate(TALK)},
    "words only": {"items": [{"speaker_label": who, "start_time": "1.0", "alternatives": [{"content": word}]} for who, words in TALK for word in words.split()]},
}  # fmt: skip


@pytest.mark.parametrize("shape", SHAPES)
def test_json_of_any_shape(save, shape):
    assert heard(speakingparts.read(save("a.json", json.dumps(SHAPES[shape])))) == TALK


def test_initials_stand_for_the_names_that_came_before(save):
    text = written("{who}: {words}\n").replace("?\nMarta", "?\nM", 2).replace("M:", "Marta:", 1)
    text = text.replace("\nOdile:", "\nO:")
    assert heard(speakingparts.read(save("a.txt", text))) == TALK


def test_an_initial_that_answers_a_name_is_someone_else(save):
    work = speakingparts.read(save("a.txt", written("{who}: {words}\n").replace("Marta", "O")))
    assert {character.name for character in work.characters} == {"Odile", "O"}


def test_a_play_behind_a_long_introduction(save):
    essay = "The author wrote it in a wet spring, and called it “a trifle,” as he did them all.\n\n"
    play = "ACT I\n\n" + written("{WHO}. {words}\n\n") * 40
    work = speakingparts.read(save("a.txt", "INTRODUCTION\n\n" + essay * 500 + play))
    assert (work.kind, heard(work)) == ("play", TALK * 40)


def test_captions_that_roll_up_count_once(save):
    lines = [f"{who}: {words}" for who, words in TALK]
    cues = ["\n".join(lines[max(n - 1, 0) : n + 1]) for n in range(len(lines))]
    text = "".join(f"00:0{n}.000 --> 00:0{n + 1}.000\n{cue}\n\n" for n, cue in enumerate(cues))
    assert heard(speakingparts.read(save("a.vtt", f"WEBVTT\n\n{text}"))) == TALK


def test_a_direction_is_an_element_and_no_word_spoken(save):
    work = speakingparts.read(save("a.txt", "Odile [off]: (low) Dry? [She waits.]\nMarta: (nods)\nOdile: Good."))  # fmt: skip
    assert [(one.kind, one.text) for one in work.elements] == [
        ("direction", "[off] (low)"),
        ("speech", "Dry?"),
        ("direction", "[She waits.]"),
        ("action", "Marta (nods)"),
        ("speech", "Good."),
    ]


@pytest.mark.parametrize(
    "between", ["\n\n\n", "Later, it rains.\n", "In the kitchen, a tap drips.\n", "[Cut to a van]\n"]
)  # fmt: skip
def test_any_sign_of_a_new_scene_counts(save, between):
    talk = written("{who}: {words}\n")
    turns = speakingparts.read(save("a.txt", talk + between + talk)).turns
    assert [turn.scene for turn in turns] == [1] * 6 + [2] * 6


def test_a_leap_in_the_times_starts_a_scene(save):
    text = written("[00:0{n}] {who}: {words}\n") + written("[07:0{n}] {who}: {words}\n")
    assert [t.scene for t in speakingparts.read(save("a.txt", text)).turns] == [1] * 6 + [2] * 6


def test_narration_tells_of_gender(save):
    text = "Okafor wakes. She rubs her eyes, and she sits up.\n" + written("{who}: {words}\n")
    work = speakingparts.read(save("a.txt", text.replace("Marta", "Okafor")))
    assert {one.name: one.gender for one in work.characters}["Okafor"] == "female"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.md", "### Scene {n}\n\n**Mood:** Grey.\n**Upshot:** Paint dries.\n\n" * 4, "outline"),
        ("a.csv", "id,title,year\n" + "1,Loft: The Return,2001\n2,Loft: Again,2003\n" * 3, "no speaker column"),
        ("a.xml", "<a>" + "<b><c>Red</c><d>A warm colour.</d></b><b><c>Blue</c><d>A cold one.</d></b>" * 3 + "</a>", "markup"),
        ("a.txt", b"\x89PNG\r\n\x1a\n" + bytes(40), "a picture"),
        ("a.pdf", b"\xff\xd8\xff\xe0" + bytes(40), "a picture"),
        ("a.txt", " ".join(words for _, words in TALK * 6), "without speakers"),
    ],
    ids=["fields", "metadata", "data", "PNG", "JPEG", "one paragraph"],
)  # fmt: skip
def test_what_holds_no_speakers_is_refused_for_its_true_cause(save, name, content, cause):
    with pytest.raises(InputError, match=cause):
        speakingparts.read(save(name, content))


def test_a_speaker_may_be_called_as_a_field_is(save):
    text = "Page: 1\n" + written("{who}: {words}\n").replace("Odile", "Caption")
    assert [who for who, _ in said(speakingparts.read(save("a.txt", text)))] == [
        "Caption",
        "Marta",
    ] * 3


def test_a_terminals_colours_hide_no_speech(save):
    text = "\x1b[32mOdile: Well?\x1b[0m\n" + written("{who}: {words}\n") * 3
    assert heard(speakingparts.read(save("a.txt", text))) == [("Odile", "Well?"), *TALK * 3]


@pytest.mark.parametrize("above", ["", "ACT I\n\n"])
def test_a_name_that_is_cut_short_before_a_colon(save, above):
    lines = written("{WHO}: {words}\n\n").split("\n\n", 2)
    lines[2] = lines[2].replace("ODILE:", "OD.:").replace("MARTA:", "MRT.:")
    assert heard(speakingparts.read(save("a.txt", above + "\n\n".join(lines)))) == TALK


def test_an_introduction_with_an_age_is_action(save):
    text = "INT. LOFT - DAY\n\nODILE (24) pulls off her cap.\n\n" + written("{WHO}\n{words}\n\n")
    assert speakingparts.read(save("a.txt", text)).elements[1].kind == "action"
