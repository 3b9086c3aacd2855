"""A series has the same totals whether it is one table or a folder of episodes."""

import pytest
from examples import rows_of, screenplay
from in_process import invoke

from speakingparts import Pipeline
from speakingparts.bechdel.episodes import season_of
from speakingparts.bechdel.seasons import season_notes
from speakingparts.bechdel.series import series_among

EPISODES = {
    (1, 1): ["Anna: Is he in the attic again?", "Maria: Yes, since the morning."],
    (1, 2): ["Anna: Is the kite in the attic?", "Maria: Yes, since the morning."],
    (2, 1): ["Anna: Is the cat there?", "Maria: No, not since Monday.", "Tom: Oh no."],
}
TALK = "\n".join(EPISODES[1, 2]) + "\n"


def cells(table, *columns):
    return [tuple(row[column] for column in columns) for row in rows_of(table)]


@pytest.mark.parametrize("form", ["show", "show.csv"])
def test_rates_and_shares_by_season_and_in_all(form, save, tmp_path):
    rows = ["season;episode;speaker;text"]
    for (season, number), lines in EPISODES.items():
        save(f"show/S0{season}E0{number}.txt", "\n".join(lines) + "\n")
        rows += [f"{season};{number};{line.replace(': ', ';')}" for line in lines]
    save("show.csv", "\n".join(rows))
    done, out = invoke("bechdel", form, "--out", "out", cwd=tmp_path), tmp_path / "out"

    assert "By season, 1: 1/2, 2: 1/1." in done.stdout
    assert "is in season 2" in done.stderr and "is in season 2" in (out / "index.html").read_text()
    assert cells(out / "seasons.csv", "season", "pass_rate") == [("1", "0.5"), ("2", "1.0")]
    assert cells(out / "series_speakers.csv", "character", "episodes", "words") == [
        ("Anna", "3", "16"),
        ("Maria", "3", "12"),
        ("Tom", "1", "2"),
    ]
    assert cells(out / "season_genders.csv", "season", "gender", "speakers", "share_of_words") == [
        ("1", "female", "2", "1.0"),
        ("2", "female", "2", "0.8"),
        ("2", "male", "1", "0.2"),
    ]
    assert ("2", "Anna", "0.4") in cells(out / "season_speakers.csv", "season", "character", "share_of_words")  # fmt: skip
    assert cells(out / "series_genders.csv", "gender", "lines") == [("female", "6"), ("male", "1")]
    assert cells(out / "series_conversations.csv", "conversations") == [("3",), ("1",)]
    assert len(rows_of(out / "scores.csv")) == (3 if form == "show" else 1)


@pytest.mark.parametrize(
    ("table", "seasons"),
    [
        ("work,season\npilot,1\nS01E02,Season 3\n", [3, 4, 1, None]),
        ("File,Season,Episode\npilot.txt,2.0,1\nflood,S5,2\n", [1, 5, 2, None]),
        ("episode,season\nstorm,6\n", [1, 4, None, 6]),
        ("work,title\npilot,The Pilot\n", [1, 4, None, None]),
    ],
)
def test_a_table_beats_a_name_and_a_folder_and_the_rest_is_unknown(table, seasons, save, tmp_path):
    for name in ("S01E02", "Season 4/flood", "pilot", "storm"):
        save(f"show/{name}.txt", TALK)
    results = Pipeline(films=save("about.csv", table)).run(tmp_path / "show", in_detail=False)
    assert [episode.season for episode in results.episodes] == seasons
    assert f"The season of {seasons.count(None)} episode(s) is unknown" in season_notes(results.episodes)[-1]  # fmt: skip


def test_a_table_gives_seasons_to_the_episodes_that_it_lists(save):
    series = save("show.csv", "episode,speaker,text\nPilot,Anna,Soup?\nStorm,Anna,Stew?\n")
    about = save("about.csv", "work,episode,season\nshow,Storm,2\n")
    assert [one.season for one in Pipeline(films=about).run(series).episodes] == [None, 2]


@pytest.mark.parametrize(
    ("names", "table", "seasons"),
    [
        (["S01E01", "S02E01", "special"], "", [1, 2, None]),
        (["a", "b"], "a,1\nb,3\n", [1, 3]),
        (["apollo_13_2", "rocky_2_1"], "rocky_2_1,summer\n", []),
    ],
)
def test_screenplays_are_episodes_if_most_have_a_season(names, table, seasons, save, tmp_path):
    for name in names:
        save(f"show/{name}.fountain", screenplay("INT. SHED - DAY\nANNA: Soup?\nMARIA: Stew."))
    results = Pipeline(films=save("about.csv", f"work,season\n{table}")).run(tmp_path / "show")
    assert [episode.season for episode in results.episodes] == seasons
    assert [one.speakers()[0].episodes for one in series_among(results.scored)] == ([len(names)] if seasons else [])  # fmt: skip


def test_a_table_beside_the_folder_is_used_and_named(save, tmp_path):
    for name in ("pilot", "storm"):
        save(f"show/{name}.txt", TALK)
    save("another.csv", "work,season\nflood,9\n")
    save("list.csv", "work,season\npilot,1\nstorm,2\n")
    done = invoke("bechdel", tmp_path / "show")
    assert "By season, 1: 1/1, 2: 1/1." in done.stdout and "list.csv" in done.stderr


@pytest.mark.parametrize("name", ["200401", "101", "2021-03-04", "talk 04.03.2021", "01. Pilot"])
def test_no_season_is_made_of_a_bare_number_or_a_date(name):
    assert season_of("", name) is season_of(name) is None


def test_tables_of_one_cast_are_one_series_and_spellings_one_character(save, tmp_path):
    casts = {"a1": ("Vosk", "Quill"), "a2": ("VOSK", "QUILL"), "other": ("Anna", "Tom")}
    for name, cast in casts.items():
        rows = "".join(f"{number},{who},Is it soup?\n" for number in (1, 2) for who in cast)
        save(f"{name}.csv", f"episode,speaker,text\n{rows}")
    pooled, other = series_among(Pipeline().run(tmp_path).scored)
    assert (pooled.name, other.name) == ("Vosk and Quill", "other")
    assert [(one.character, one.episodes) for one in pooled.speakers()] == [("Vosk", 4), ("Quill", 4)]  # fmt: skip


def test_a_characters_table_is_checked_against_the_whole_series(save, tmp_path):
    talk = (
        "QUILL: Is it leaking?\nVOSK: Ask Quill, she knows.\nTARN: Where is Quill? She is late.\n"
    )
    save("show/a.txt", talk)
    save("show/b.txt", f"{talk}DREXLER: Hm.\n")
    people = save("people.csv", "character,gender\nDREXLER,f\nNOBODY,m\n")
    done = invoke("bechdel", tmp_path / "show", "--characters", people)
    assert "not found" not in done.stdout and "not found: NOBODY." in done.stderr


@pytest.mark.parametrize(
    ("pattern", "names"),
    [
        ("{show}/Season 1/{show} {number}.txt", ["ferry", "ward"]),
        ("{show}.S01E0{number}.txt", ["ferry", "ward"]),
        ("S01E{code}{number}.txt", ["Anna and Maria", "Helen and Ruth"]),
    ],
)
def test_two_shows_in_one_call_are_two_series(pattern, names, save, tmp_path):
    talks = {"ferry": TALK, "ward": TALK.replace("Anna", "Helen").replace("Maria", "Ruth")}
    for code, (show, talk) in enumerate(talks.items()):
        for number in (1, 2):
            save("tv/" + pattern.format(show=show, code=code, number=number), talk)
    done = invoke("bechdel", "tv", "--out", "out", cwd=tmp_path)
    assert all(f"{name}: 2 of 2 episodes pass." in done.stdout for name in names)
    assert cells(tmp_path / "out/seasons.csv", "work", "season", "episodes") == [(name, "1", "2") for name in names]  # fmt: skip


def test_an_anthology_is_one_series_whatever_its_episodes_are_called(save, tmp_path):
    for number, (title, cast) in enumerate({"fog": "Helen", "frost": "Ruth"}.items()):
        save(f"{title}.S01E0{number}.txt", TALK.replace("Anna", cast).replace("Maria", f"{cast}a"))
    assert [len(one.episodes) for one in series_among(Pipeline().run(tmp_path).scored)] == [2]
