import gzip

import pytest

from speakingparts.characters.casts.facts import look_up_films
from speakingparts.characters.casts.imdb import CinemagoerDatabase, ImdbDatasets
from speakingparts.characters.casts.sources import Tables
from speakingparts.errors import InputError

TABLES = {
    "title.basics": [
        "tconst|titleType|primaryTitle|originalTitle|isAdult|startYear|endYear|runtimeMinutes|genres",
        r"tt0000001|movie|Paper Kites|Paper Kites|0|1999|\N|91|Comedy,Drama",
        r"tt0000002|movie|Paper Kites|Paper Kites|0|2005|\N|\N|\N",
        r"tt0000003|movie|Twins|Twins|0|2001|\N|80|Drama",
        r"tt0000004|movie|Twins|Twins|0|2001|\N|85|Drama",
    ],
    "title.principals": [
        "tconst|ordering|nconst|category|job|characters",
        r'tt0000001|2|nm0000002|actor|\N|["Sam"]',
        r'tt0000001|1|nm0000001|actress|\N|["Alex Romero"]',
        r"tt0000001|3|nm0000002|director|\N|\N",
    ],
    "name.basics": [
        "nconst|primaryName|birthYear|deathYear|primaryProfession|knownForTitles",
        r"nm0000001|Performer One|\N|\N|actress,writer|tt0000001",
        r"nm0000002|Performer Two|\N|\N|actor|tt0000001",
    ],
    "title.akas": [
        "titleId|ordering|title|region|language|types|attributes|isOriginalTitle",
        r"tt0000001|1|Cerfs|FR|\N|\N|\N|0",
    ],
    "title.crew": ["tconst|directors|writers", r"tt0000001|nm0000002|\N"],
    "title.episode": ["tconst|parentTconst|seasonNumber|episodeNumber", "tt0000009|tt0000008|1|1"],
    "title.ratings": ["tconst|averageRating|numVotes", "tt0000001|7.0|10"],
}
WORKS = ["tt0000001", "paper_kites_1999", "Twins (2001)", "Paper Kites", "tt0000077"]


@pytest.fixture
def datasets(save, tmp_path):
    for name, rows in TABLES.items():
        save(
            f"{name}.tsv.gz",
            gzip.compress("".join(row.replace("|", "\t") + "\n" for row in rows).encode()),
        )
    return tmp_path


@pytest.fixture
def database(datasets):
    from imdb.parser.s3.importer import import_dir

    import_dir(str(datasets), f"sqlite:///{datasets / 'imdb.db'}")
    return datasets / "imdb.db"


def credits(record):
    return [(credit.character, credit.gender) for credit in record.cast]


def check_finds_films(found, caplog):
    assert found.keys() == {"tt0000001", "paper_kites_1999"}
    film = found["paper_kites_1999"].film
    assert (film.imdb_id, film.year, film.runtime, film.genres) == (
        "tt0000001",
        1999,
        91,
        ("Comedy", "Drama"),
    )
    assert "2 films are called Twins" in caplog.text


def test_datasets_find_films_by_id_or_by_title_and_year(datasets, caplog):
    found = look_up_films(WORKS, [ImdbDatasets(datasets)])
    check_finds_films(found, caplog)
    assert credits(found["tt0000001"]) == [("Alex Romero", "female"), ("Sam", "male")]


def test_cinemagoer_finds_the_same_and_reports_its_lost_names(database, caplog):
    check_finds_films(look_up_films(WORKS, [CinemagoerDatabase(database)]), caplog)
    assert "no cast" in caplog.text


def test_cinemagoer_gives_the_cast_of_a_database_that_has_the_names(database):
    import sqlite3
    from contextlib import closing

    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE title_principals SET characters = 'Part ' || ordering")
    found = look_up_films(WORKS[:1], [CinemagoerDatabase(database)])
    assert credits(found["tt0000001"]) == [("Part 1", "female"), ("Part 2", "male")]


def test_the_users_table_wins_and_its_title_leads_to_the_cast(datasets, save):
    table = save("films.csv", "work,title,year,runtime,rating\ndraft,PAPER KITES!,1999,120,3\n")
    record = look_up_films(["draft"], [Tables([table], []), ImdbDatasets(datasets)])["draft"]
    assert (record.film.runtime, record.film.rating, record.film.genres[0]) == (120, 3, "Comedy")
    assert len(record.cast) == 2


def test_a_cast_list_that_matches_no_work_is_reported(save, caplog):
    assert not look_up_films(
        ["a"], [Tables([], [save("cast.csv", "work,character,gender\nb,Ann,F\n")])]
    )
    assert "cast.csv: No row is about these works" in caplog.text


def test_damaged_sources_are_clear_errors(datasets, save):
    file = datasets / "title.basics.tsv.gz"
    file.write_bytes(file.read_bytes()[:60])
    for source in (ImdbDatasets(datasets), CinemagoerDatabase(save("other.db", "text" * 99))):
        with pytest.raises(InputError):
            look_up_films(WORKS, [source])
