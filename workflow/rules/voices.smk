"""The first paper, once for each series and embedding model."""


rule select_lines:
    """Keep the lines of the configured speakers."""
    input:
        works=all_shards(f"{PUBLISHED_SHARD}.works.parquet"),
        turns=all_shards(f"{PUBLISHED_SHARD}.turns.parquet"),
        characters=optional("characters"),
    output:
        lines="results/stages/{corpus}/lines.parquet",
    log:
        "results/logs/select_lines/{corpus}.log",
    conda:
        ENVIRONMENT
    params:
        code=code("select_lines"),
        speakers=corpus_key("speakers"),
    script:
        "../scripts/select_lines.py"


rule embed_lines:
    """Turn each line into a vector."""
    input:
        lines=rules.select_lines.output.lines,
    output:
        vectors="results/stages/{corpus}/voices/{model}/vectors.parquet",
    log:
        "results/logs/embed_lines/{corpus}.{model}.log",
    conda:
        ENVIRONMENT
    threads: EMBEDDING_THREADS
    priority: 1  # the longest job, so it should start first
    params:
        code=code("embed_lines"),
        model=model_name,
        cache=plan.config.cache_dir,
    script:
        "../scripts/embed_lines.py"


rule analyse_voices:
    """Fit the components, the pairs' regressions, the curves and the clusters."""
    input:
        lines=rules.select_lines.output.lines,
        vectors=rules.embed_lines.output.vectors,
    output:
        analysis=directory("results/stages/{corpus}/voices/{model}/analysis"),
    log:
        "results/logs/analyse_voices/{corpus}.{model}.log",
    conda:
        ENVIRONMENT
    params:
        code=code("analyse_voices"),
        settings=plan.settings("voices"),
        curve_pairs=corpus_key("curve_pairs"),
    script:
        "../scripts/analyse_voices.py"


rule show_voices:
    """Write Figures 1 to 9, Table 1 and the annex."""
    input:
        analysis=rules.analyse_voices.output.analysis,
    output:
        files_of("voices", "results/voices/{corpus}/{model}"),
    log:
        "results/logs/show_voices/{corpus}.{model}.log",
    conda:
        ENVIRONMENT
    params:
        code=code("show_voices"),
        interpretations=interpretations,
        reproduces=corpus_key("reproduces"),
        sample=corpus_key("sample"),
    script:
        "../scripts/show_voices.py"
