"""The first paper and our method, for each embedding model.

Here `corpus` is a subject: a series, or one work of a corpus's `voices_of`.
"""

VOICES = "results/stages/{corpus}/voices/{model}"
VOICES_RESULTS = "results/voices/{corpus}/{model}"


# Keep the lines of the configured speakers.
use rule default as select_lines with:
    input:
        works=subject("works"),
        turns=subject("turns"),
        characters=optional("characters"),
        edits=optional("edits"),
    output:
        lines="results/stages/{corpus}/lines.parquet",
    log:
        "results/logs/select_lines/{corpus}.log",
    priority: 1
    resources:
        **needs(megabytes_per_input_mb=30),
    params:
        **stage("select_lines"),
        work=subject("work"),
        speakers=subject("speakers"),


# Turn a share of the distinct lines into vectors.
use rule default as embed_lines with:
    input:
        lines=rules.select_lines.output.lines,
        model=DOWNLOADED,
    output:
        vectors=f"{VOICES}/shards/{{shard}}-of-{{shards}}.parquet",
    log:
        "results/logs/embed_lines/{corpus}.{model}.{shard}-of-{shards}.log",
    threads: 4  # which also keeps a small machine from loading many models at once
    priority: 1  # the longest jobs, so they should start first
    resources:
        **needs(megabytes=2500, minutes=30, megabytes_per_input_mb=20, minutes_per_input_mb=10),
        gpu=plan.config.gpus,
    params:
        **stage("embed_lines", "embedding_model", "cache_dir"),


# Give each line its vector, and fit the components, the regressions, the curves and the clusters.
use rule default as analyse_voices with:
    input:
        lines=rules.select_lines.output.lines,
        shards=lambda wildcards: expand(
            rules.embed_lines.output.vectors, **wildcards, **plan.embedding_shards(wildcards.corpus)
        ),
    output:
        vectors=f"{VOICES}/vectors.parquet",
        masked=f"{VOICES}/masked_vectors.parquet",
        analysis=directory(f"{VOICES}/analysis"),
    log:
        "results/logs/analyse_voices/{corpus}.{model}.log",
    priority: 1
    resources:
        **needs(megabytes_per_input_mb=6, minutes_per_input_mb=0.1),
    params:
        **stage("analyse_voices", "voices"),
        curve_pairs=subject("curve_pairs"),
        reproduces=subject("reproduces"),


# Train the embedding model itself, once for each fold. It runs only when configured.
use rule default as fine_tune with:
    input:
        lines=rules.select_lines.output.lines,
        model=DOWNLOADED,
    output:
        logits=f"{VOICES}/fine_tuned.parquet",
    log:
        "results/logs/fine_tune/{corpus}.{model}.log",
    threads: 4
    resources:
        **needs(megabytes=6000, minutes=720),
        gpu=plan.config.gpus,
    params:
        **stage("fine_tune", "voices", "embedding_model"),


# Cross-validate both methods by episode, and fit ours to all lines.
use rule default as hold_out_voices with:
    input:
        lines=rules.select_lines.output.lines,
        vectors=rules.analyse_voices.output.vectors,
        masked=rules.analyse_voices.output.masked,
        fine_tuned=[rules.fine_tune.output.logits] if plan.config.voices.fine_tune_epochs else [],
    output:
        tables=directory(f"{VOICES}/held_out"),
        model="results/models/{corpus}/voices-{model}.json",
    log:
        "results/logs/hold_out_voices/{corpus}.{model}.log",
    priority: 1
    resources:
        **needs(megabytes=1500, minutes=15, megabytes_per_input_mb=15, minutes_per_input_mb=0.2),
    params:
        **stage("hold_out_voices", "voices", "embedding_model"),


# Write the paper's figures and tables, ours, and how components relate to references to women.
use rule default as show_voices with:
    input:
        unpack(about_characters),
        works=subject("works"),
        turns=subject("turns"),
        series=lambda wildcards: plan.series(wildcards.corpus, plan.subjects[wildcards.corpus].method),
        lines=rules.select_lines.output.lines,
        vectors=rules.analyse_voices.output.vectors,
        analysis=rules.analyse_voices.output.analysis,
        held_out=rules.hold_out_voices.output.tables,
    output:
        **shown(VOICES_RESULTS, "voices", "references"),
    log:
        "results/logs/show_voices/{corpus}.{model}.log",
    resources:
        **needs(megabytes=1200, megabytes_per_input_mb=4),
    params:
        **stage("show_voices", "voices", "identifying"),
        method=lambda wildcards: plan.subjects[wildcards.corpus].method.value,
        interpretations=lambda wildcards: plan.interpretations(wildcards.corpus, wildcards.model),
        reproduces=subject("reproduces"),
        sample=is_sample,


# Set the embedding models side by side.
use rule default as compare_models with:
    input:
        expand(rules.hold_out_voices.output.tables, corpus=plan.main_subjects, model=plan.models),
    output:
        **shown("results/voices", "models"),
    log:
        "results/logs/compare_models.log",
    params:
        **stage("compare_models"),
        compared=[[name, model] for name in plan.main_subjects for model in plan.models],
        sample=all(plan.subjects[name].sample for name in plan.main_subjects),
