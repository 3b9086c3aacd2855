import pandas as pd
import pytest
from examples import work_of

from speakingparts import Pipeline
from speakingparts.study.novels.accuracy import measure_characters, measure_speakers
from speakingparts.study.novels.tables import novel_tables, read_expected


def test_a_split_character_costs_precision_and_unnamed_gold_does_not_count(save):
    gold = save("g.csv", "character,value\n1,Ann Lee\n1,Miss Lee\n2,Bo\n3,the cabman\n4,Cy\n")
    work = work_of("Ann Lee: x\nMiss Lee: x\nBo: x\nDi: x")
    result = measure_characters({"w": work}, {"w": gold}, Pipeline("published"))["w"]
    assert (result["precision"], result["recall"]) == pytest.approx((2 / 4, 2 / 3))


def test_speakers_are_scored_on_the_gold_files_own_text(save):
    lines = [("R", "Ruth"), ("R", "Ruth"), ("T", "Tom"), ("R", "Tom"), ("none", "Tom")]
    text = "\n\n".join(f'<quote speaker="{s}">"Hello,"</quote> said {name}.' for s, name in lines)
    gold = save("g.xml", f"<doc><text>{text}</text></doc>")
    result = measure_speakers({"w": gold}, Pipeline("published"))["w"]
    assert (result["quotations"], result["recall"]) == (4, 0.75)


def test_a_disputed_work_is_reported_and_not_counted(save):
    expected = read_expected(save("e.csv", "file,score\na.txt,3\nb.txt,\nc.txt,0\n"))
    tables = novel_tables(pd.DataFrame({"work": list("abc"), "score": [2, 3, 0]}), expected, {}, {})
    assert tables["outcomes"]["outcome"].tolist() == ["wrong", "disputed", "right"]
    assert tables["t1"]["correct"].tolist() == ["yes", "yes"]
    assert tables["t3"]["correct"].tolist() == ["no"]
