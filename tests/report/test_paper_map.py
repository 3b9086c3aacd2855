import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from examples import ROOT

from speakingparts.report.catalogue import exhibits
from speakingparts.report.groups import Group, PlainTable
from speakingparts.report.paper_map import entries, paper_map
from speakingparts.report.site import Section, View

PAPER, THESIS = entries().values()
# The last number of each series, by chapter.
LAST = (
    {"Figure ": 9, "Table ": 1, "Annex ": 3},
    {"Figure 3.": 5, "Table 3.": 2, "Algorithm 3.": 2, "Figure 4.": 1, "Table 4.": 3}
    | {"Figure 5.": 1, "Table 5.": 14},
)


def test_no_number_is_skipped():
    for paper, last in zip((PAPER, THESIS), LAST, strict=True):
        numbers = [f"{series}{n}" for series, most in last.items() for n in range(1, most + 1)]
        assert sorted(entry.number for entry in paper) == sorted(numbers)


def test_each_entry_is_an_exhibit_under_its_number_or_a_heading_that_names_it():
    for entry in (*PAPER, *THESIS):
        assert entry.manual or (entry.exhibits and entry.corpora), entry.number
        if entry.manual:
            page, anchor = entry.manual.split("#")
            parts = re.split(r"^#+ ", (ROOT / page).read_text(), flags=re.MULTILINE)
            (part,) = (p for p in parts if p.partition("\n")[0].lower().replace(" ", "-") == anchor)
            assert entry.number in part
        for name in entry.exhibits:
            group, name = name.split(".")
            (exhibit,) = (one for one in exhibits(group) if one.name == name)
            labels = {exhibit.labels.get(corpus, exhibit.label) for corpus in entry.corpora}
            assert labels == {entry.number} or entry.number == "Annex 1"


def parts_with_every_exhibit():
    names = defaultdict(set)
    for entry in (*PAPER, *THESIS):
        for corpus in entry.corpora:
            names[corpus].update(entry.exhibits)
    return [
        (
            Section(corpus, [Group(n.split(".")[0], Path()) for n in own], (), corpus, name=corpus),
            [View(name.replace(".", "-"), "", "", {}) for name in own],
        )
        for corpus, own in names.items()
    ]


def gaps(parts):
    mapped = (one for paper in paper_map(parts).values() for one in paper)
    return [one.entry.number for one in mapped if one.is_a_gap]


def test_a_missing_corpus_or_a_table_without_data_is_a_gap():
    *others, (films, views) = sorted(
        parts_with_every_exhibit(), key=lambda part: part[0].name == "thesis-screenplays"
    )
    assert gaps([*others, (films, views)]) == []
    assert "Figure 3.1" in gaps(others)
    assert "Figure 3.1" in gaps([*others, (replace(films, reproduces=None), views)])
    short = Group("screenplay_tables", Path(), {"t3_scores": PlainTable(shortfall="Needs more.")})
    assert gaps([*others, (replace(films, groups=[short, *films.groups]), views)]) == ["Table 5.9"]
