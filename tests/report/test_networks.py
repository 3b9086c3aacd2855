"""Scenes, who speaks in them, and who talks to whom."""

from collections import Counter
from dataclasses import replace

import networkx as nx
from examples import work_of
from hypothesis import example, given
from hypothesis import strategies as st

from speakingparts import Pipeline, Turn, Work
from speakingparts.bechdel.exchange import conversations
from speakingparts.bechdel.results import Results
from speakingparts.bechdel.ties import ties_of
from speakingparts.report.groups import GroupWriter
from speakingparts.report.networks import file_names, gexf
from speakingparts.report.verdict_groups import write_scenes

SCRIPT = """
    Ann: Is it soup?
    Bea: It is stew.
    Ann: Good.
    --
    Ann: Very good.
    ==
    Tom: Any left?
    Ann: None.
    Bea: Sorry.
"""
PIPELINE = Pipeline()


def assessed(*works):
    return Results(PIPELINE.assess(work) for work in works)


def rows(results, table, *columns):
    return results.to_frame(table)[list(columns)].to_numpy().tolist()


def test_scenes_their_characters_and_who_talks_to_whom():
    results = assessed(work_of(SCRIPT, women=["Ann", "Bea"], men=["Tom"]))
    assert rows(results, "scenes", "scene", "line", "last_line", "speakers", "women", "men", "words") == [
        [1, 1, 5, "Ann;Bea", 2, 0, 9],
        [2, 7, 9, "Tom;Ann;Bea", 2, 1, 4],
    ]  # fmt: skip
    assert rows(results, "characters_by_scene", "scene", "character", "lines", "words")[:3] == [
        [1, "Ann", 2, 6],
        [1, "Bea", 1, 3],
        [2, "Tom", 1, 2],
    ]
    assert rows(results, "conversations", "character_a", "character_b", "conversations", "replies") == [
        ["Ann", "Bea", 2, 3],
        ["Ann", "Tom", 1, 1],
    ]  # fmt: skip


@given(st.lists(st.tuples(st.sampled_from(["Ann", "Bea", "Tom", ""]), st.integers(0, 1))))
def test_ties_count_the_thesiss_conversations(spoken):
    turns = [Turn("a", 1, part, who, "Hm.", 1) for who, part in spoken]
    work = Work("a", "chat", turns=turns)
    names = {character.id: character.name for character in work.characters}
    ties = {frozenset((names[t.first], names[t.second])): t.conversations for t in ties_of(work.turns)}  # fmt: skip
    assert ties == Counter(pair for pair, _ in conversations(work.turns))


def test_networkx_opens_each_works_network_and_that_of_the_series(tmp_path):
    episode = replace(work_of(SCRIPT, women=["Ann", "Bea"], men=["Tom"]), kind="transcript")
    results = assessed(episode, replace(episode, name="Series"))
    files = write_scenes(GroupWriter(tmp_path), results).networks
    one, whole = (nx.read_gexf(tmp_path / files[name]) for name in ("example", ""))
    assert one.nodes["Ann"] == {"label": "Ann", "gender": "female", "words": 7, "lines": 3}
    assert sorted(one.edges(data="weight")) == [("Ann", "Bea", 2), ("Ann", "Tom", 1)]
    assert (whole.nodes["Ann"]["words"], whole["Bea"]["Ann"]["weight"]) == (14, 4)
    assert len({file.casefold() for file in files.values()}) == 3


@given(st.text(min_size=1))
@example('<a b="&">\x00\x1b\n\ufffe')
def test_any_name_gives_a_file_that_opens(tmp_path_factory, name):
    turns = [Turn(name, 1, 0, who, "Is it soup?", 1) for who in (name, f"{name} 2")]
    (result,) = assessed(Work(name, "chat", turns=turns))
    file = tmp_path_factory.getbasetemp() / file_names([name * 200])[0]
    file.write_text(gexf(name, result.shares, result.tie_rows()), encoding="utf-8")
    graph = nx.read_gexf(file)
    assert (len(graph), graph.size()) == (2, 1)
    assert name in graph or not name.isprintable()
