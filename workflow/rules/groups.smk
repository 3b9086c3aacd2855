"""Voices of groups, for the corpora that have `voices_by`."""


# Tell the groups apart by their lines, with speakers and episodes held out.
use rule default as compare_groups with:
    input:
        unpack(about_characters),
        works=all_shards("works", Method.BEST),
        turns=all_shards("turns", Method.BEST),
        series=lambda wildcards: plan.series(wildcards.corpus, Method.BEST),
        model=DOWNLOADED,
    output:
        **shown("results/voices/{corpus}/{model}", "group_voices"),
    log:
        "results/logs/compare_groups/{corpus}.{model}.log",
    threads: 4
    resources:
        **needs(megabytes=2500, minutes=30, megabytes_per_input_mb=30),
        gpu=plan.config.gpus,
    params:
        **stage("voice_findings.voices_of_groups", *RESAMPLING, "voices.marking_words", "identifying", "embedding_model", "cache_dir"),
        by=corpus(lambda one: one.config.voices_by),
        sample=is_sample,
