"""A language model reads what verdicts hang on. These rules run only if the config has one.

Its replies are under answers_dir and are no rule's output, so none deletes them.
"""

READER = plan.config.second_reader
# A model that runs here needs a node, and its download. An endpoint needs the network instead.
RUNS_HERE = bool(READER and READER.local)
READERS_MODEL = [DOWNLOADED.format(model="second_reader")] if RUNS_HERE else []


# Score a shard as it stands, and keep the passages on which its verdicts hang.
use rule default as find_passages with:
    input:
        unpack(about_characters),
        works=rules.read_works.output.works,
        turns=rules.read_works.output.turns,
        series=series_of(),
        models=named(plan.config.reply_model),
    output:
        passages=f"{SHARD}.open_passages.parquet",
    log:
        "results/logs/find_passages/{corpus}.{method}.{shard}.log",
    resources:
        **needs(megabytes_per_input_mb=30),
    params:
        **stage("scoring.find_passages", "scoring"),
        most_exchanges=READER and READER.most_exchanges,


# Ask about a whole corpus. score_works applies the answers.
use rule default as ask_second_reader with:
    input:
        passages=all_shards("open_passages", Method.BEST),
        model=READERS_MODEL,
    output:
        opinions=OPINIONS,
    log:
        "results/logs/ask_second_reader/{corpus}.log",
    localrule: not RUNS_HERE
    threads: 4 if RUNS_HERE else 1
    resources:
        **needs(megabytes=16000 if RUNS_HERE else 500, minutes=240),
        gpu=plan.config.gpus if RUNS_HERE else 0,
    params:
        **stage("second_reader.ask_second_reader", "second_reader"),


# Draw labelled passages, and decide each with a model that was not trained on its work.
use rule default as draw_passages with:
    input:
        unpack(about_characters),
        works=all_shards("works", Method.BEST),
        turns=all_shards("turns", Method.BEST),
        series=series_of(Method.BEST),
        models=named(plan.config.reply_model),
        labels=optional("passages"),
    output:
        passages="results/stages/{corpus}/drawn_passages.parquet",
    log:
        "results/logs/draw_passages/{corpus}.log",
    resources:
        **needs(megabytes=1500, minutes=20),
    params:
        **stage("second_reader.draw_passages", "scoring"),
        works=corpus(lambda one: one.work_names),
        size=READER and READER.scored_passages,
        seed=READER and READER.seed,


# Ask about those, and set the answers beside ours.
use rule ask_second_reader as score_second_reader with:
    input:
        passages=rules.draw_passages.output.passages,
        model=READERS_MODEL,
    output:
        **shown(RESULTS, "second_reader"),
    log:
        "results/logs/score_second_reader/{corpus}.log",
    localrule: not RUNS_HERE  # which is not inherited
    params:
        **stage("second_reader.score_second_reader", "second_reader"),
        sample=is_sample,
