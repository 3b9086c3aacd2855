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
    log:
        "results/logs/score_works/{corpus}.{method}.{shard}.log",
    conda:
        ENVIRONMENT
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
    params:
        code=code("gather_verdicts"),
        sample=corpus_key("sample"),
    script:
        "../scripts/gather_verdicts.py"
