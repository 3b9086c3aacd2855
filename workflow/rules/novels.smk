"""The thesis's tables for novels, and our speaker model."""


# Fit the speaker model to all labelled novels. It runs only when asked for.
use rule default as train_speakers with:
    input:
        pdnc=optional("pdnc"),
        litbank=optional("litbank"),
        wild=optional("wild"),
        annotator=plan.annotator,
    output:
        model="results/models/{corpus}/speakers.json",
    log:
        "results/logs/train_speakers/{corpus}.log",
    threads: 2
    resources:
        **needs(megabytes=6000, minutes=60),
    params:
        **stage("novels.train_speakers", "novels", "evaluation", "cache_dir"),


# Cross-validate the speaker model by novel.
use rule default as evaluate_speakers with:
    input:
        pdnc=optional("pdnc"),
        litbank=optional("litbank"),
        wild=optional("wild"),
        annotator=plan.annotator,
        gold=optional("gold_speakers"),
        peers=optional("peers"),
    output:
        **shown(RESULTS, "speakers"),
        gold="results/stages/{corpus}/gold_speakers.parquet",
    log:
        "results/logs/evaluate_speakers/{corpus}.log",
    threads: 2
    resources:
        **needs(megabytes=6000, minutes=60),
    params:
        **stage("novels.evaluate_speakers", "novels", "evaluation", "cache_dir"),
        gold=corpus(lambda one: one.by_work("gold_speakers")),
        peers=corpus(lambda one: one.by_work("peers")),
        sample=is_sample,


# Write Tables 5.12 to 5.14 for both methods, and the tables and the figure of the thesis's chapter 4.
use rule default as evaluate_novels with:
    input:
        published=all_shards("results", Method.PUBLISHED),
        best=all_shards("results", Method.BEST),
        published_works=all_shards("works", Method.PUBLISHED),
        published_turns=all_shards("turns", Method.PUBLISHED),
        best_works=all_shards("works", Method.BEST),
        best_turns=all_shards("turns", Method.BEST),
        best_speakers=rules.evaluate_speakers.output.gold,
        example=corpus(lambda one: one.example()),
        annotator=plan.annotator,
        expected=optional("expected"),
        gold_characters=optional("gold_characters"),
        gold_speakers=optional("gold_speakers"),
    output:
        **shown(RESULTS, "novel_tables", "novel_examples"),
    log:
        "results/logs/evaluate_novels/{corpus}.log",
    resources:
        **needs(megabytes=2000, minutes=15),
    params:
        **stage("novels.evaluate_novels", "parsing"),
        gold_characters=corpus(lambda one: one.by_work("gold_characters")),
        gold_speakers=corpus(lambda one: one.by_work("gold_speakers")),
        reproduces=corpus(lambda one: one.config.reproduces),
        sample=is_sample,
