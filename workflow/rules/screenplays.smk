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


# For a shard: the sanity checks, the thesis's T1, T2 and features, and the signals of p_pass.
use rule default as measure_screenplays with:
    input:
        unpack(about_characters),
        texts=lambda wildcards: plan.corpora[wildcards.corpus].texts(wildcards.shard),
        published=expand(f"{SHARD}.{{table}}.parquet", method="published", table=["works", "turns"], allow_missing=True),
        best=expand(f"{SHARD}.{{table}}.parquet", method="best", table=["works", "turns"], allow_missing=True),
        published_series=series_of(Method.PUBLISHED),
        best_series=series_of(Method.BEST),
    output:
        checks="results/stages/{corpus}/published/{shard}.checks.parquet",
        measures="results/stages/{corpus}/published/{shard}.measures.parquet",
        signals="results/stages/{corpus}/best/{shard}.signals.parquet",
    log:
        "results/logs/measure_screenplays/{corpus}.{shard}.log",
    resources:
        **needs(megabytes_per_input_mb=30),
    params:
        **stage("measure_screenplays", "scoring", "screenplays"),


# Write the thesis's tables and figures for screenplays, and set every system beside the others.
use rule default as evaluate_screenplays with:
    input:
        unpack(about_characters),
        checks=all_shards("checks", Method.PUBLISHED),
        measures=all_shards("measures", Method.PUBLISHED),
        signals=all_shards("signals", Method.BEST),
        published=all_shards("results", Method.PUBLISHED),
        best=all_shards("results", Method.BEST),
        indentation_of=corpus(lambda one: one.example("indentation_of")),
        network_of=corpus(lambda one: one.example("network_of")),
        population=optional("population"),
        line_labels=optional("line_labels"),
        peers=optional("peers"),
    output:
        **shown(RESULTS, "comparison", "screenplay_examples", "sanity_checks", "screenplay_tables", "line_labels"),
    log:
        "results/logs/evaluate_screenplays/{corpus}.log",
    resources:
        **needs(megabytes=1500, minutes=30, megabytes_per_input_mb=30),
    params:
        **stage("evaluate_screenplays", "parsing", "scoring", "evaluation"),
        peers=corpus(lambda one: one.by_work("peers")),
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
