"""Our method for screenplays: the p_pass model, and the comparison with other systems."""


rule measure_signals:
    """Score a shard and compute its signals, with cast lists and without."""
    input:
        works=f"{BEST_SHARD}.works.parquet",
        turns=f"{BEST_SHARD}.turns.parquet",
        name_tables=name_tables,
        cast=cast_table,
        characters=optional("characters"),
    output:
        measures=f"{BEST_SHARD}.signals.parquet",
    log:
        "results/logs/measure_signals/{corpus}.{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 30),
        runtime=growing(10),
    params:
        code=code("measure_signals"),
        gender=plan.settings("gender"),
        rules=plan.settings("rules"),
    script:
        "../scripts/measure_signals.py"


rule train_p_pass:
    """Fit the model to all of a corpus's rated films."""
    input:
        measures=all_shards(rules.measure_signals.output.measures),
        films=FILMS,
    output:
        model="results/models/{corpus}/p_pass.json",
    log:
        "results/logs/train_p_pass/{corpus}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    params:
        code=code("train_p_pass"),
        settings=plan.settings("evaluation"),
    script:
        "../scripts/train_p_pass.py"


rule compare_screenplay_methods:
    """Cross-validate p_pass, and set every system beside the others."""
    input:
        measures=all_shards(rules.measure_signals.output.measures),
        films=FILMS,
        best=all_shards(f"{BEST_SHARD}.scores.parquet"),
        published=all_shards(f"{PUBLISHED_SHARD}.scores.parquet"),
        peers=optional("peers"),
    output:
        files_of("comparison", "results/bechdel/{corpus}"),
    log:
        "results/logs/compare_screenplay_methods/{corpus}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1500, 10),
        runtime=growing(15),
    params:
        code=code("compare_screenplay_methods"),
        peers=by_work("peers"),
        settings=plan.settings("evaluation"),
        sample=corpus_key("sample"),
    script:
        "../scripts/compare_screenplay_methods.py"
