from speakingparts.study.stages.reporting import read_section
from speakingparts.study.summary import PlannedSection


def test_a_heading_names_a_film_by_its_title_where_there_is_one(save):
    table = save("films.csv", "imdb_id,title\ntt0000042,The Lamp\n")
    for work, shown in (("tt0000042", "The Lamp"), ("draft", "draft")):
        section = read_section(
            PlannedSection(
                name="a",
                topic="Voices: ",
                title="Films",
                work=work,
                tables=[str(table)],
                outputs=[],
            )
        )
        assert section.title == f"Voices: {shown} in Films"
