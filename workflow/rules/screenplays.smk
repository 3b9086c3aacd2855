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
    localrule: plan.config.film_sources.tmdb  # which needs the network
    params:
        **stage("reading.find_films", "film_sources", "cache_dir"),
        works=corpus(lambda one: one.work_names),
        expiry=corpus(plan.expiry_of_casts),
        sample=is_sample,


# Label every line by both parsers, run the thesis's sanity checks, and score the labels.
use rule default as screenplay_labels with:
    input:
        texts=corpus(lambda one: [text for shard in one.shards for text in one.texts(shard)]),
        published_parses=all_shards("parses", Method.PUBLISHED),
        best_parses=all_shards("parses", Method.BEST),
        line_labels=optional("line_labels"),
        films=FILMS,
    output:
        tables(RESULTS, "sanity_checks", "sanity_checks_by_script", "line_labels", "excerpts"),
        figures(RESULTS, "excerpt", "indentation", "role_excerpt"),
        lines=f"{RESULTS}/screenplay_lines.csv",
        checks="results/stages/{corpus}/published/checks.parquet",
        groups=for_report(RESULTS, "screenplay_examples"),
    log:
        "results/logs/screenplay_labels/{corpus}.log",
    resources:
        **needs(megabytes=1500, minutes=30),
    params:
        **stage("screenplay_tables.screenplay_labels", "parsing"),
        shard_sizes=corpus(lambda one: [len(files) for files in one.shards.values()]),
        examples=corpus(lambda one: {key: one.example_name(key) for key in ("excerpt_of", "role_excerpt_of", "indentation_of")}),
        excerpt_line=corpus(lambda one: one.config.excerpt_line),
        role_excerpt_line=corpus(lambda one: one.config.role_excerpt_line),
        tuned=corpus(lambda one: one.config.tuned_scripts),
        sample=is_sample,


# For a shard: the measures of the thesis's method and its variants, and the signals of p_pass.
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
        variants="results/stages/{corpus}/published/{shard}.variants.parquet",
        measures="results/stages/{corpus}/published/{shard}.measures.parquet",
        signals="results/stages/{corpus}/best/{shard}.signals.parquet",
    log:
        "results/logs/measure_screenplays/{corpus}.{shard}.log",
    resources:
        **needs(megabytes_per_input_mb=30),
    params:
        **stage("screenplay_measures.measure_screenplays", "parsing", "scoring"),


# Set the scores against viewers' ratings: both methods' matrices, and the thesis's Tables 5.1 to 5.11.
use rule default as confusion_matrices with:
    input:
        published=scores_by(Method.PUBLISHED),
        best=scores_by(Method.BEST),
        measures=all_shards("measures", Method.PUBLISHED),
        signals=all_shards("signals", Method.BEST),
        films=FILMS,
        population=optional("population"),
    output:
        tables(RESULTS, "confusion", "composition", "failures_by_decade"),
        tables(RESULTS, "t1_dict_confusion", "t1_cast_confusion", "t1_both_confusion", "t1_scores"),
        tables(RESULTS, "t2_liberal_confusion", "t2_conservative_confusion", "t2_scores"),
        tables(RESULTS, "t3_feature_sets", "t3_scores", "t3_unseen"),
        tables(RESULTS, "overall_confusion", "overall_scores"),
        figures(RESULTS, "confusion_plot", "decades"),
        features="results/stages/{corpus}/published/t3_features.parquet",
        groups=for_report(RESULTS, "confusion"),
    log:
        "results/logs/confusion_matrices/{corpus}.log",
    resources:
        **needs(megabytes=1500, minutes=30, megabytes_per_input_mb=10),
    params:
        **stage("screenplay_tables.confusion_matrices", "evaluation"),
        reproduces=corpus(lambda one: one.config.reproduces),
        sample=is_sample,


# Set every system beside the others on the same films, and find what the thesis's method loses by.
use rule default as evaluate_screenplays with:
    input:
        unpack(about_characters),
        published=scores_by(Method.PUBLISHED),
        best=scores_by(Method.BEST),
        checks=rules.screenplay_labels.output.checks,
        features=rules.confusion_matrices.output.features,
        variants=all_shards("variants", Method.PUBLISHED),
        measures=all_shards("measures", Method.PUBLISHED),
        signals=all_shards("signals", Method.BEST),
        network_of=corpus(lambda one: one.example("network_of")),
        peers=optional("peers"),
    output:
        **shown(RESULTS, "comparison", "causes", "screenplay_network", "passages"),
    log:
        "results/logs/evaluate_screenplays/{corpus}.log",
    resources:
        **needs(megabytes=1500, minutes=30, megabytes_per_input_mb=10),
    params:
        **stage("screenplay_tables.evaluate_screenplays", "parsing", "scoring", "p_pass_model", "evaluation"),
        peers=corpus(lambda one: one.by_work("peers")),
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
        **stage("screenplay_measures.train_p_pass", "evaluation"),
