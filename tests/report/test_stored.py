from speakingparts.report.stored import read_section


def test_a_heading_names_a_film_by_its_title_where_there_is_one(save):
    table = save("films.csv", "imdb_id,title\ntt0000042,The Lamp\n")
    for work, shown in (("tt0000042", "The Lamp"), ("draft", "draft")):
        section = read_section(f"Voices: {work} in Films", titles=[table], work=work, groups=[])
        assert section.title == f"Voices: {shown} in Films"
