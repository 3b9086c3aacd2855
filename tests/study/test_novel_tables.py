import pandas as pd
import pytest
from examples import work_of

from speakingparts import Pipeline
from speakingparts.attribution.settings import NovelSettings
from speakingparts.errors import NotEnoughDataError
from speakingparts.study.novels.accuracy import GoldTexts, measure_characters, measure_speakers
from speakingparts.study.novels.tables import corpus_table, novel_tables, read_expected
from speakingparts.study.novels.traces import (
    TracedPatterns,
    alias_edges,
    quotation_tables,
    quotations_of,
)


def test_a_split_character_costs_precision_and_unnamed_gold_does_not_count(save):
    gold = save("g.csv", "character,value\n1,Ann Lee\n1,Miss Lee\n2,Bo\n3,the cabman\n4,Cy\n")
    work = work_of("Ann Lee: x\nMiss Lee: x\nBo: x\nDi: x")
    result = measure_characters({"w": work}, {"w": gold}, GoldTexts(Pipeline("published")))["w"]
    assert (result["precision"], result["recall"]) == pytest.approx((2 / 4, 2 / 3))


def test_speakers_are_scored_on_the_gold_files_own_text(save):
    lines = [("R", "Ruth"), ("R", "Ruth"), ("T", "Tom"), ("R", "Tom"), ("none", "Tom")]
    text = "\n\n".join(f'<quote speaker="{s}">"Hello,"</quote> said {name}.' for s, name in lines)
    gold = save("g.xml", f"<doc><text>{text}</text></doc>")
    result = measure_speakers({"w": gold}, GoldTexts(Pipeline("published")))["w"]
    assert (result["quotations"], result["recall"]) == (4, 0.75)


def test_a_disputed_work_is_reported_and_not_counted(save):
    expected = read_expected(save("e.csv", "file,score\na.txt,3\nb.txt,\nc.txt,0\n"))
    tables = novel_tables(pd.DataFrame({"work": list("abc"), "score": [2, 3, 0]}), expected, {}, {})
    assert tables["outcomes"]["outcome"].tolist() == ["wrong", "disputed", "right"]
    assert tables["t1"]["correct"].tolist() == ["yes", "yes"]
    assert tables["t3"]["correct"].tolist() == ["no"]


def traced(save, text):
    patterns = TracedPatterns(NovelSettings())
    read = GoldTexts(Pipeline("published", attribution=patterns))
    gold, work = read(save("g.xml", f"<doc><text>{text}</text></doc>"))
    return patterns.traces[gold.text], work.turns, gold.quotations


def test_quotations_are_counted_and_scored_by_pattern_and_by_type(save):
    paragraphs = [
        '<quote speaker="R">"Hello,"</quote> said Ruth, with a very thin smile. <quote speaker="R">"Sit."</quote>',
        '<quote speaker="T">"No,"</quote> said Tom.',
        '<quote speaker="R">"Why not?"</quote>',
        'Then Tom frowned at the old grey bench. <quote speaker="T">"It is wet,"</quote> he said.',
        '<quote speaker="C">"Soup!"</quote> cried the cook.',
    ]
    tables = quotation_tables({"Soup": quotations_of(*traced(save, "\n\n".join(paragraphs)))})
    patterns = tables["quotation_patterns"].set_index("pattern")
    assert patterns["quotations"][lambda count: count > 0].to_dict() == {
        "Character trigram": 2,
        "Anaphora trigram": 1,
        "Dialogue chain": 1,
        "Conversation": 2,
        "Any of the six": 6,
    }
    assert patterns["accuracy"][["Character trigram", "Conversation"]].tolist() == [1, 0.5]
    types = tables["quotation_types"]
    assert types["quotations"].tolist() == [3, 1, 1, 1, 0]
    assert types.set_index("type")["accuracy"]["Nominal"] == 0


def test_the_alias_graph_shows_which_edges_are_pruned(save):
    trace, _, _ = traced(save, '"Sit," said Mr. Hale. So Hale sat. Then Mrs. Hale stood.')
    edges = alias_edges("Tea", trace)
    kept = {frozenset(row[1:3]): row[3] for row in edges.to_numpy().tolist()}
    assert kept == {
        frozenset({"Mr. Hale", "Hale"}): True,
        frozenset({"Mr. Hale", "Mrs. Hale"}): False,
        frozenset({"Hale", "Mrs. Hale"}): False,
    }
    assert isinstance(alias_edges("Tea", None), NotEnoughDataError)


def test_the_table_of_works_counts_those_who_have_a_name_and_speak():
    work = work_of("Ann: x\nthe cook: x", men=["Silent Sam"], unnamed=["the cook"])
    table = corpus_table(pd.DataFrame({"work": ["a", "b"], "score": [0, None]}), {"a": work}, [])
    assert table["named_speakers"].tolist() == [1, None]
