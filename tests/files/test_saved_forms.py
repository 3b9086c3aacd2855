"""Every saved form of every kind of file gives what the clean file gives."""

import unicodedata

import pandas as pd
import pytest
from examples import SAMPLE, said
from saved_forms import TABLE_FORMS, TEXT_FORMS, delimited

import speakingparts
from speakingparts.characters.casts.credits import read_casts
from speakingparts.characters.casts.facts import read_films
from speakingparts.characters.corrections import read_corrections
from speakingparts.config.schema import read_config
from speakingparts.errors import InputError
from speakingparts.files.text import read_text
from speakingparts.study.judges.quiz import mark_sheets

QUIZ = pd.DataFrame({"id": ["qa", "qb"], "speaker_a": "Zoë", "speaker_b": "NA", "speaker": "Zoë"})
SPEECH = [
    ["Zoë", "“Café?” she said; twice, too."],
    ["Nan", "null"],
    ["None", "42"],
    ["NA", '=so "it" goes'],
]
TABLES = {
    "transcript": (
        [["episode", "speaker", "text"], *(["1", *row] for row in SPEECH)],
        lambda path: [
            (t.work, t.episode, t.speaker, t.text) for t in speakingparts.read(path).turns
        ],
    ),
    "cast": (
        [["imdb_id", "character", "gender"], ["42", "Zoë", "F"], ["42", "Nan", "woman"]],
        read_casts,
    ),
    "films": (
        [
            ["imdb_id", "title", "year", "rating"],
            ["42", "Zoë, Again", "1999", "3"],
            ["7", "None", "", "0"],
        ],
        read_films,
    ),
    "corrections": (
        [["character", "aliases", "gender"], ["Zoë", "Zo;Z", "female"], ["NA", "", "M"]],
        read_corrections,
    ),
    "sheet": (
        [["id", "answer"], ["qa", "zoë"], ["qb", "NA"]],
        lambda path: mark_sheets(QUIZ, [path]).values.tolist(),
    ),
}
TEXTS = {
    "screenplay": (SAMPLE / "films/scripts/mile_forty.txt")
    .read_text()
    .replace("JULIA", "RENÉE")
    .replace("Julia", "Renée"),
    "novel": (SAMPLE / "novels/the_orchard_map.txt").read_text().replace(" the ", " the café ", 9),
    "transcript": "".join(f"{who}: {line}\n" for who, line in SPEECH),
}


@pytest.mark.parametrize("form", TABLE_FORMS)
@pytest.mark.parametrize("kind", TABLES)
def test_tables(kind, form, save):
    rows, read = TABLES[kind]
    suffix, content = TABLE_FORMS[form](rows)
    clean = read(save("clean/été 1.csv", delimited(rows)))
    assert clean
    assert read(save(unicodedata.normalize("NFD", "my fïles/été 1") + suffix, content)) == clean


@pytest.mark.parametrize("form", TEXT_FORMS)
@pytest.mark.parametrize("kind", TEXTS)
def test_texts(kind, form, save):
    clean, path = (
        speakingparts.read(save("a.txt", TEXTS[kind])),
        save("b.txt", TEXT_FORMS[form](TEXTS[kind])),
    )
    work, source = speakingparts.read(path), read_text(path)
    assert (work.kind, said(work), work.characters) == (kind, said(clean), clean.characters)
    assert all(
        unicodedata.normalize("NFC", source[t.start : t.end]).split() == t.text.split()
        for t in work.turns
    )


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_configs(form, save):
    config = read_config(
        save("c.yaml", TEXT_FORMS[form]("gender:\n  certainty: 0,8\nrules:\n  least_words: 9\n"))
    )
    assert (config.gender.certainty, config.rules.least_words) == (0.8, 9)


def test_awkward_speakers_and_lines_stay_what_they_are(save):
    assert said(
        speakingparts.read(save("a.csv", delimited([["Person", "Dialogue"], *SPEECH])))
    ) == list(map(tuple, SPEECH))


def test_a_line_column_of_numbers_is_not_the_text(save):
    assert said(speakingparts.read(save("a.csv", "line,character,dialogue\n1,Ann,Hi.\n"))) == [
        ("Ann", "Hi.")
    ]


def test_a_column_that_was_passed_over_is_named(save, caplog):
    speakingparts.read(save("a.csv", "speaker,character,text\nAnn,Bo,Hi.\n"))
    assert "'character' could also be the speaker column" in caplog.text


def test_an_unclosed_quote_never_swallows_rows(save):
    rows = 'speaker,text\nAnn,"Well\nBo,No.\nAnn,So "there" now\n'
    with pytest.raises(InputError, match="Row 2 has a quote mark that is not closed"):
        speakingparts.read(save("a.csv", rows))
    assert len(speakingparts.read(save("a.tsv", rows.replace(",", "\t"))).turns) == 3


def test_wrapped_lines_scene_headings_and_directions_in_a_text_transcript(save):
    text = "[Scene: A pier.]\nAnn: We sail\nat four.\n(A gull cries.)\nBo: No.\n[Scene: A hut.]\nAnn: Tea?\n"
    work = speakingparts.read(save("a.txt", text), "transcript")
    assert [(t.scene, t.text) for t in work.turns] == [
        (1, "We sail at four."),
        (1, "No."),
        (2, "Tea?"),
    ]
    assert work.notes == ("Left out 1 line(s) without a speaker or without text.",)
