import json

from examples import rows_of, screenplay
from local_server import completion, serve

from speakingparts import Pipeline

TOM = """
INT. SHED - DAY
Anna and Mary sit down.
ANNA: Has Tom asked you to marry him, Mary?
MARY: He has, and I told him that I love him.
ANNA: Is he good enough for you? He drinks.
MARY: He is the best man I know, and he loves me.
"""
FILMS = {"name": "films", "kind": "screenplay", "path": "scripts", "passages": "passages.csv"}
SCORES = "results/bechdel/films/best/scores.csv"
TABLE = "results/bechdel/films/second_reader.csv"


def test_the_workflow_asks_scores_the_model_and_agrees_with_python(fresh):
    script = fresh.folder / "data/scripts/shed.txt"
    script.parent.mkdir(parents=True)
    script.write_text(screenplay(TOM))
    (fresh.folder / "data/passages.csv").write_text(
        "work,first_line,last_line,label\nshed,5,9,about_men\nshed,11,15,about_men\nabsent,1,9,pass\n",
    )
    asked = []

    def answer(_, body):
        asked.append(body)
        return 200, completion(json.dumps({"reason": "They plan ahead.", "finding": "pass"}))

    with serve(answer) as address:
        reader = {"model": "m", "base_url": address, "scored_passages": 1}
        output = fresh.snakemake(SCORES, TABLE, corpora=[FILMS], second_reader=reader)
        config = {"second_reader": reader | {"answers_dir": str(fresh.folder / "answers")}}
        (by_python,) = Pipeline(config=config).run(script)

    assert len(asked) == 2
    for what in ("exchange", "labelled passage"):
        assert f"1 {what} of shed: 1 request will go to {address}" in output
    (row,) = rows_of(fresh.folder / SCORES)
    assert (row["score"], row["reason"]) == ("3", by_python.verdict.reason)
    assert "They plan ahead." in row["reason"]
    table = [(one["passages"], one["spoilt"]) for one in rows_of(fresh.folder / TABLE)]
    assert table == [("1", "0"), ("1", "1"), ("1", "1")]
