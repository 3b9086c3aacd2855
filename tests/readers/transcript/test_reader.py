import pytest
from examples import said

import speakingparts
from speakingparts.errors import InputError


def test_a_table_with_scene_rows(save):
    table = (
        ",episode_name,dialogue,person_scene\n"
        "0,E1, A deck.,Scene\n1,E1, Ahoy (waves).,Ann\n2,E1,,Bo\n3,E1, A galley.,Scene\n"
        "4,E1, Soup?,Bo\n5,E2, Again.,Bo\n"
    )
    work = speakingparts.read(save("ferry.csv", table))
    assert said(work) == [("Ann", "Ahoy."), ("Bo", "Soup?"), ("Bo", "Again.")]
    assert [(t.episode, t.scene, t.line) for t in work.turns] == [
        ("E1", 1, 3),
        ("E1", 2, 6),
        ("E2", 3, 7),
    ]
    assert work.notes == ("Left out 1 line(s) without a speaker or without text.",)


def test_unmarked_scenes_are_noted(save):
    work = speakingparts.read(save("a.csv", "season,episode,character,transcript\n1,2,Ann,Hi\n"))
    assert work.turns[0].episode == "1.2"
    assert "each episode is taken as one scene" in work.notes[0]


def test_text_with_a_name_on_each_line(save):
    text = "Scene: A deck.\r\nAnn: Time: noon.\r\nMrs Lee (off): Ahoy.\r\n"
    work = speakingparts.read(save("a.txt", text))
    assert work.kind == "transcript"
    assert said(work) == [("Ann", "Time: noon."), ("Mrs Lee", "Ahoy.")]
    assert all(text[turn.start : turn.end] == turn.text for turn in work.turns)


def test_a_table_without_lines_is_unreadable(save):
    with pytest.raises(InputError, match="No line"):
        speakingparts.read(save("a.csv", "speaker,text\nAnn,\n"))


def test_spellings_of_one_speaker_are_merged_aloud(save):
    work = speakingparts.read(
        save("a.csv", "scene,speaker,text\n1,ZOË,a\n1,Zoë,b\n1,Zoe\u0308.,c\n1,Zoë,d\n")
    )
    assert [character.name for character in work.characters] == ["Zoë"]
    assert "Merged 2 spelling(s)" in work.notes[0]


def test_an_episode_that_is_named_only_where_it_starts_goes_on(save):
    rows = "episode,speaker,text\n1.0,Ann,a\n,Bo,b\n2,Ann,c\n"
    turns = speakingparts.read(save("a.csv", rows)).turns
    assert [(turn.episode, turn.scene) for turn in turns] == [("1", 1), ("1", 1), ("2", 2)]


def test_no_break_spaces_from_a_web_page(save):
    work = speakingparts.read(save("a.txt", "Ann Lee: a\nAnn\xa0Lee:\xa0b\n"))
    assert [(turn.speaker, turn.text) for turn in work.turns] == [
        ("Ann Lee", "a"),
        ("Ann Lee", "b"),
    ]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Sr No.,Utterance,Speaker,Dialogue_ID,Utterance_ID,StartTime", "7,{words},{who},{scene},3,0:05"),
        ("id,user,root,text,timestamp", "u7,{who},c{scene},{words},0:05"),
        ("raw_character_text,raw_location_text,spoken_words,timecode", "{who},Deck {scene},{words},0:05"),
        ("line,scene,line_text,speaker,time", "7,{scene},{words},{who},0:05"),
        ("act,scene,character,dialogue,start", "{scene},1,{who},{words},0:05"),
        ("Name,Sentence,scene_id,dialog_id,begin", "{who},{words},1,{scene},0:05"),
    ],
)  # fmt: skip
def test_columns_of_dialogue_data_sets(save, header, row):
    talk = [(0, "Ann", "Soup?"), (0, "Bo", "No."), (1, "Ann", "Stew?")]
    rows = [row.format(scene=scene, who=who, words=words) for scene, who, words in talk]
    turns = speakingparts.read(save("a.csv", "\n".join([header, *rows]))).turns
    assert [(t.scene - 1, t.speaker, t.text) for t in turns] == talk
    assert turns[0].time == "0:05"


def test_a_scene_row_is_the_heading_until_its_episode_ends(save):
    table = "episode,speaker,text\n1,Scene,A deck.\n1,Ann,a\n1,,[Scene: A shed]\n1,Bo,b\n2,Ann,c\n"
    turns = speakingparts.read(save("a.csv", table)).turns
    assert [turn.heading for turn in turns] == ["A deck.", "A shed", ""]
