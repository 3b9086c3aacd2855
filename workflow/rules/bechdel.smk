"""The pipeline, for works of any kind, and the tables of its results."""

RESULTS = "results/bechdel/{corpus}"
BY_METHOD = "results/bechdel/{corpus}/{method}"


# Text to works, a shard at a time. Gender comes later, so its settings do not parse again.
use rule default as read_works with:
    input:
        unpack(lambda wildcards: plan.parsing_inputs(wildcards.corpus, wildcards.shard)),
    output:
        works=f"{SHARD}.works.parquet",
        turns=f"{SHARD}.turns.parquet",
        parses=f"{SHARD}.parses.parquet",
        profiles=f"{SHARD}.profiles.parquet",
    log:
        "results/logs/read_works/{corpus}.{method}.{shard}.log",
    resources:
        **needs(megabytes=1500, megabytes_per_input_mb=150, minutes_per_input_mb=5),
    params:
        **stage("reading.read_works", "parsing"),
        kind=corpus(lambda one: str(one.config.kind)),


# Find the works that are episodes of one series, and what each shows of the others' characters.
use rule default as find_series with:
    input:
        profiles=all_shards("profiles"),
    output:
        SERIES,
    log:
        "results/logs/find_series/{corpus}.{method}.log",
    resources:
        **needs(megabytes_per_input_mb=60),
    params:
        **stage("reading.find_series", "pooling"),


# Settle each character's gender, from the clues in the text, first names and cast lists.
use rule default as gender_tables with:
    input:
        unpack(corpus(plan.about_genders)),
        works=all_shards("works"),
        turns=all_shards("turns"),
        series=series_of(),
    output:
        tables(BY_METHOD, "gender_table"),
        works="results/stages/{corpus}/{method}/genders.works.parquet",
        turns="results/stages/{corpus}/{method}/genders.turns.parquet",
        groups=for_report(BY_METHOD, "gender_table"),
    log:
        "results/logs/gender_tables/{corpus}.{method}.log",
    resources:
        **needs(megabytes_per_input_mb=30),
    params:
        **stage("scoring.gender_tables", "identifying"),
        sample=is_sample,


# Apply the corrections and edits, and run T1, T2 and T3 on a shard.
use rule default as score_works with:
    input:
        unpack(about_characters),
        works=rules.read_works.output.works,
        turns=rules.read_works.output.turns,
        genders=[rules.gender_tables.output.works, rules.gender_tables.output.turns],
        model=named(plan.config.reply_model, plan.config.p_pass_model),
        opinions=lambda wildcards: plan.opinions(wildcards.corpus, wildcards.method),
        seasons=corpus(lambda one: one.seasons_table),
    output:
        results=f"{SHARD}.results.parquet",
    log:
        "results/logs/score_works/{corpus}.{method}.{shard}.log",
    resources:
        **needs(megabytes_per_input_mb=30),
    params:
        **stage("scoring.score_works", "scoring", "p_pass_model"),
        seasons=corpus(lambda one: one.seasons_by_folder),
        series=corpus(lambda one: one.has_scripts_as_episodes),
        folders=corpus(lambda one: one.show_folders),


# Write each work's score from 0 to 3 with its evidence, and report what was unreadable.
use rule default as bechdel_scores with:
    input:
        results=all_shards("results"),
        characters=optional("characters"),
        edits=optional("edits"),
    output:
        tables(BY_METHOD, "scores", "characters", "exchanges", "blind_check"),
        groups=for_report(BY_METHOD, "verdicts"),
    log:
        "results/logs/bechdel_scores/{corpus}.{method}.log",
    resources:
        **needs(megabytes_per_input_mb=60),
    params:
        **stage("summaries.bechdel_scores"),
        sample=is_sample,


# Write the measures of each work and each group, the methods, the scenes and the networks.
use rule default as summarise_works with:
    input:
        results=all_shards("results", Method.BEST),
        table=corpus(lambda one: one.table),
        characters=optional("characters"),
    output:
        **shown(f"{RESULTS}/best", "measures", "pass_rates", "speech", "scenes"),
        networks=directory(f"{RESULTS}/best/{NETWORKS}"),
    log:
        "results/logs/summarise_works/{corpus}.log",
    resources:
        **needs(megabytes_per_input_mb=60),
    params:
        **stage("summaries.summarise_works", "methods"),
        title=corpus(lambda one: one.title),
        group_by=corpus(lambda one: one.config.group_by),
        sample=is_sample,


# Write each episode's verdict, and the trend and the shares of speech over the seasons.
use rule default as summarise_episodes with:
    input:
        results=all_shards("results", Method.BEST),
        characters=optional("characters"),
    output:
        **shown(f"{RESULTS}/best", "episodes", "series"),
    log:
        "results/logs/summarise_episodes/{corpus}.log",
    wildcard_constraints:
        corpus=one_of(name for name, one in plan.corpora.items() if one.is_a_series),
    resources:
        **needs(megabytes_per_input_mb=60),
    params:
        **stage("summaries.summarise_episodes"),
        sample=is_sample,


# Set the corpora beside each other, by the same measures.
use rule default as compare_corpora with:
    input:
        results=[file for one in plan.main_corpora for file in one.stage_files("results", Method.BEST)],
        characters=[file for one in plan.main_corpora for file in one.optional("characters")],
    output:
        **shown("results/bechdel", "measures"),
    log:
        "results/logs/compare_corpora.log",
    resources:
        **needs(megabytes_per_input_mb=60),
    params:
        **stage("summaries.compare_corpora", "methods"),
        corpora=[one.outline() for one in plan.main_corpora],
        sample=all(one.config.sample for one in plan.main_corpora),
