"""Gender, T1, T2 and T3, for works of any kind."""


rule score_works:
    """Assign genders and score a shard."""
    input:
        works=f"{SHARD}.works.parquet",
        turns=f"{SHARD}.turns.parquet",
        name_tables=name_tables,
        cast=cast_table,
        characters=optional("characters"),
        model=trained_model(plan.config.p_pass_model),
    output:
        scores=f"{SHARD}.scores.parquet",
        characters=f"{SHARD}.characters.parquet",
        exchanges=f"{SHARD}.exchanges.parquet",
        speakers=f"{SHARD}.speakers.parquet",
        genders=f"{SHARD}.genders.parquet",
        episodes=f"{SHARD}.episodes.parquet",
        evidence=f"{SHARD}.evidence.parquet",
    log:
        "results/logs/score_works/{corpus}.{method}.{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 30),
        runtime=growing(10),
    params:
        code=code("score_works"),
        gender=plan.settings("gender"),
        rules=plan.settings("rules"),
    script:
        "../scripts/score_works.py"


rule gather_verdicts:
    """Join the shards into tables for people, and report what was unreadable."""
    input:
        scores=all_shards(f"{SHARD}.scores.parquet"),
        characters=all_shards(f"{SHARD}.characters.parquet"),
        exchanges=all_shards(f"{SHARD}.exchanges.parquet"),
    output:
        files_of("verdicts", "results/bechdel/{corpus}/{method}"),
    log:
        "results/logs/gather_verdicts/{corpus}.{method}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(800, 20),
        runtime=growing(5),
    params:
        code=code("gather_verdicts"),
        sample=corpus_key("sample"),
    script:
        "../scripts/gather_verdicts.py"


rule summarise_works:
    """Write the shares of speech, and pass rates by group."""
    input:
        scores=all_shards(f"{BEST_SHARD}.scores.parquet"),
        speakers=all_shards(f"{BEST_SHARD}.speakers.parquet"),
        genders=all_shards(f"{BEST_SHARD}.genders.parquet"),
        table=table_of_works,
    output:
        files_of("speech", "results/bechdel/{corpus}/best"),
        files_of("pass_rates", "results/bechdel/{corpus}/best"),
    log:
        "results/logs/summarise_works/{corpus}.log",
    conda:
        ENVIRONMENT
    wildcard_constraints:
        corpus=any_of(Kind.SCREENPLAY, Kind.NOVEL),
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    params:
        code=code("summarise_works"),
        group_by=corpus_key("group_by"),
        sample=corpus_key("sample"),
    script:
        "../scripts/summarise_works.py"


rule summarise_episodes:
    """Write the shares of speech, each episode's verdict and the trend over seasons."""
    input:
        episodes=all_shards(f"{BEST_SHARD}.episodes.parquet"),
        speakers=all_shards(f"{BEST_SHARD}.speakers.parquet"),
        genders=all_shards(f"{BEST_SHARD}.genders.parquet"),
    output:
        files_of("speech", "results/bechdel/{corpus}/best"),
        files_of("episodes", "results/bechdel/{corpus}/best"),
    log:
        "results/logs/summarise_episodes/{corpus}.log",
    conda:
        ENVIRONMENT
    wildcard_constraints:
        corpus=any_of(Kind.TRANSCRIPT),
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    params:
        code=code("summarise_episodes"),
        sample=corpus_key("sample"),
    script:
        "../scripts/summarise_episodes.py"
