"""Screenplays against viewers' ratings: the thesis's tables, ours, and the p_pass model."""


# Find each script's cast and film facts in the configured sources.
use rule default as look_up_films with:
    input:
        films=optional("films"),
        cast=optional("cast"),
        databases=named(*plan.config.film_sources.databases),
    output:
        FILMS,
    log:
        "results/logs/look_up_films/{corpus}.log",
    params:
        **stage("look_up_films", "film_sources", "cache_dir"),
        works=corpus(lambda one: one.work_names),
        sample=is_sample,


# For a shard: the labels of lines, the thesis's method and its variants, and the signals of p_pass.
use rule default as measure_screenplays with:
    input:
        unpack(about_characters),
        texts=lambda wildcards: plan.corpora[wildcards.corpus].texts(wildcards.shard),
        published=expand(f"{SHARD}.{{table}}.parquet", method="published", table=["works", "turns"], allow_missing=True),
        best=expand(f"{SHARD}.{{table}}.parquet", method="best", table=["works", "turns"], allow_missing=True),
        published_parses=f"{SHARD}.parses.parquet".replace("{method}", "published"),
        best_parses=f"{SHARD}.parses.parquet".replace("{method}", "best"),
        published_series=series_of(Method.PUBLISHED),
        best_series=series_of(Method.BEST),
        passages=optional("passages"),
        model=named(plan.config.reply_model),
    output:
        layouts="results/stages/{corpus}/published/{shard}.layouts.parquet",
        variants="results/stages/{corpus}/published/{shard}.variants.parquet",
        measures="results/stages/{corpus}/published/{shard}.measures.parquet",
        signals="results/stages/{corpus}/best/{shard}.signals.parquet",
    log:
        "results/logs/measure_screenplays/{corpus}.{shard}.log",
    resources:
        **needs(megabytes_per_input_mb=30),
    params:
        **stage("measure_screenplays", "parsing", "scoring"),


# Write the thesis's tables and figures for screenplays, and set every system beside the others.
use rule default as evaluate_screenplays with:
    input:
        unpack(about_characters),
        layouts=all_shards("layouts", Method.PUBLISHED),
        variants=all_shards("variants", Method.PUBLISHED),
        measures=all_shards("measures", Method.PUBLISHED),
        signals=all_shards("signals", Method.BEST),
        published=all_shards("results", Method.PUBLISHED),
        best=all_shards("results", Method.BEST),
        network_of=corpus(lambda one: one.example("network_of")),
        population=optional("population"),
        line_labels=optional("line_labels"),
        peers=optional("peers"),
    output:
        **shown(RESULTS, "comparison", "causes", "screenplay_examples", "sanity_checks", "screenplay_tables", "line_labels", "passages"),
        lines=f"{RESULTS}/screenplay_lines.csv",
    log:
        "results/logs/evaluate_screenplays/{corpus}.log",
    resources:
        **needs(megabytes=1500, minutes=30, megabytes_per_input_mb=10),
    params:
        **stage("evaluate_screenplays", "parsing", "scoring", "evaluation"),
        peers=corpus(lambda one: one.by_work("peers")),
        examples=corpus(lambda one: {key: one.example_name(key) for key in ("excerpt_of", "role_excerpt_of", "indentation_of")}),
        excerpt_line=corpus(lambda one: one.config.excerpt_line),
        role_excerpt_line=corpus(lambda one: one.config.role_excerpt_line),
        tuned=corpus(lambda one: one.config.tuned_scripts),
        reproduces=corpus(lambda one: one.config.reproduces),
        sample=is_sample,


# Fit the model to all of a corpus's rated films.
use rule default as train_p_pass with:
    input:
        signals=all_shards("signals", Method.BEST),
        films=FILMS,
    output:
        model="results/models/{corpus}/p_pass.json",
    log:
        "results/logs/train_p_pass/{corpus}.log",
    params:
        **stage("train_p_pass", "evaluation"),
