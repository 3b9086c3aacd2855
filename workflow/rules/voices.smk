"""The first paper and our method, for each embedding model.

Here `corpus` is a subject: a series, or one work of a corpus's `voices_of`.
"""

VOICES = "results/stages/{corpus}/voices/{model}"
VOICES_RESULTS = "results/voices/{corpus}/{model}"
# The tables of the regressions, unrounded, for the rules that follow.
REGRESSIONS = {
    table: f"{VOICES}/regressions/{table}.parquet"
    for table in ("pairs", "coefficients", "top_coefficients", "component_counts", "curves")
}
# Settings that several rules use. A rule is given only those that it names.
RESAMPLING = ("voices.seed", "voices.folds", "voices.resamples")
CHOICE_OF_COMPONENTS = ("voices.mapped_components", "voices.frequent_components")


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
        **stage("embedding.choose_lines"),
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
        **stage("embedding.embed_lines", "embedding_model", "cache_dir"),


# Give each line its vector, standardise the vectors, and find their principal components.
use rule default as pca with:
    input:
        lines=rules.select_lines.output.lines,
        embeddings=lambda wildcards: expand(
            rules.embed_lines.output.vectors, **wildcards, **plan.embedding_shards(wildcards.corpus)
        ),
    output:
        components=f"{VOICES_RESULTS}/components.csv",
        scores=f"{VOICES}/scores.parquet",
        vectors=f"{VOICES}/vectors.parquet",
        masked=f"{VOICES}/masked_vectors.parquet",
        groups=for_report(VOICES_RESULTS, "pca"),
    log:
        "results/logs/pca/{corpus}.{model}.log",
    priority: 1
    resources:
        **needs(megabytes_per_input_mb=6, minutes_per_input_mb=0.1),
    params:
        **stage("voices.pca", "voices.components"),
        sample=is_sample,


# Fit a logistic regression to each pair of speakers, and to a few with 2, 3, 4... components.
use rule default as pairwise_regressions with:
    input:
        lines=rules.select_lines.output.lines,
        scores=rules.pca.output.scores,
    output:
        f"{VOICES_RESULTS}/regressions.csv",
        f"{VOICES_RESULTS}/coefficients.csv",
        f"{VOICES_RESULTS}/top_coefficients.csv",
        f"{VOICES_RESULTS}/curves.csv",
        **REGRESSIONS,
        groups=for_report(VOICES_RESULTS, "regressions"),
    log:
        "results/logs/pairwise_regressions/{corpus}.{model}.log",
    resources:
        **needs(megabytes_per_input_mb=6, minutes_per_input_mb=0.1),
    params:
        **stage("voices.regressions", *RESAMPLING, "voices.test_share", "voices.top_coefficients"),
        curve_pairs=subject("curve_pairs"),
        reproduces=subject("reproduces"),
        sample=is_sample,


# List the lines and the words at each end of the leading and the most frequent components.
use rule default as annex_tables with:
    input:
        lines=rules.select_lines.output.lines,
        scores=rules.pca.output.scores,
        component_counts=rules.pairwise_regressions.output.component_counts,
    output:
        f"{VOICES_RESULTS}/extremes.csv",
        f"{VOICES_RESULTS}/distinct_extremes.csv",
        f"{VOICES_RESULTS}/component_words.csv",
        groups=for_report(VOICES_RESULTS, "annex"),
    log:
        "results/logs/annex_tables/{corpus}.{model}.log",
    resources:
        **needs(megabytes_per_input_mb=3),
    params:
        **stage("voices.annexes", *CHOICE_OF_COMPONENTS, "voices.extreme_lines", "voices.marking_words"),
        reproduces=subject("reproduces"),
        sample=is_sample,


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
        **stage("embedding.fine_tune", "voices.seed", "voices.folds", "voices.fine_tune_epochs", "embedding_model"),


# Cross-validate both methods and a words-only baseline by episode, and fit ours to all lines.
use rule default as hold_out_voices with:
    input:
        lines=rules.select_lines.output.lines,
        vectors=rules.pca.output.vectors,
        masked=rules.pca.output.masked,
        fine_tuned=[rules.fine_tune.output.logits] if plan.config.voices.fine_tune_epochs else [],
    output:
        held_out=f"{VOICES}/held_out/held_out.parquet",
        confusion=f"{VOICES}/held_out/confusion.parquet",
        decisions=f"{VOICES}/held_out/decisions.parquet",
        sums=f"{VOICES}/held_out/sums.parquet",
        model="results/models/{corpus}/voices-{model}.json",
    log:
        "results/logs/hold_out_voices/{corpus}.{model}.log",
    priority: 1
    resources:
        **needs(megabytes=1500, minutes=15, megabytes_per_input_mb=15, minutes_per_input_mb=0.2),
    params:
        **stage("voices.hold_out_voices", *RESAMPLING, "voices.components", "embedding_model"),


# Draw the paper's figures and ours, write the headline tables, and how components relate to references to women.
use rule default as show_voices with:
    input:
        unpack(about_characters),
        works=subject("works"),
        turns=subject("turns"),
        series=lambda wildcards: plan.series(wildcards.corpus, plan.subjects[wildcards.corpus].method),
        lines=rules.select_lines.output.lines,
        scores=rules.pca.output.scores,
        **REGRESSIONS,
        held_out=rules.hold_out_voices.output.held_out,
        confusion=rules.hold_out_voices.output.confusion,
    output:
        **shown(VOICES_RESULTS, "voices", "references"),
        marks=f"{VOICES}/marks.parquet",
    log:
        "results/logs/show_voices/{corpus}.{model}.log",
    resources:
        **needs(megabytes=1200, megabytes_per_input_mb=4),
    params:
        **stage(
            "voice_findings.show_voices",
            *CHOICE_OF_COMPONENTS,
            *("voices.seed", "voices.clusters", "voices.arrow_threshold", "voices.marking_words"),
            "identifying",
        ),
        method=lambda wildcards: plan.subjects[wildcards.corpus].method.value,
        interpretations=lambda wildcards: plan.interpretations(wildcards.corpus, wildcards.model),
        reproduces=subject("reproduces"),
        sample=is_sample,
