"""The thesis's figures and tables for screenplays."""


rule check_layouts:
    """Run the parser's two sanity checks on a shard."""
    input:
        texts=shard_files,
    output:
        checks=f"{PUBLISHED_SHARD}.checks.parquet",
    log:
        "results/logs/check_layouts/{corpus}.{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    params:
        code=code("check_layouts"),
        settings=plan.settings("screenplays"),
    script:
        "../scripts/check_layouts.py"


rule show_sanity_checks:
    """Count the scripts that pass each check."""
    input:
        checks=all_shards(rules.check_layouts.output.checks),
    output:
        files_of("sanity_checks", "results/bechdel/{corpus}"),
    log:
        "results/logs/show_sanity_checks/{corpus}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    params:
        code=code("show_sanity_checks"),
        sample=corpus_key("sample"),
    script:
        "../scripts/show_sanity_checks.py"


rule show_examples:
    """Draw Figures 3.2 and 3.5."""
    input:
        text=example("indentation_of"),
        works=shard_of_example("network_of", f"{PUBLISHED_SHARD}.works.parquet"),
        turns=shard_of_example("network_of", f"{PUBLISHED_SHARD}.turns.parquet"),
        films=FILMS,
        name_tables=name_tables,
        cast=cast_table,
        characters=optional("characters"),
    output:
        files_of("screenplay_examples", "results/bechdel/{corpus}"),
    log:
        "results/logs/show_examples/{corpus}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    params:
        code=code("show_examples"),
        network_of=example("network_of"),
        settings=plan.settings("screenplays"),
        gender=plan.settings("gender"),
        sample=corpus_key("sample"),
    script:
        "../scripts/show_examples.py"


rule measure_screenplays:
    """Run T1 and T2 by each of the thesis's methods, and compute the features for T3."""
    input:
        works=f"{PUBLISHED_SHARD}.works.parquet",
        turns=f"{PUBLISHED_SHARD}.turns.parquet",
        name_tables=name_tables,
        cast=cast_table,
        characters=optional("characters"),
    output:
        measures=f"{PUBLISHED_SHARD}.measures.parquet",
    log:
        "results/logs/measure_screenplays/{corpus}.{shard}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 30),
        runtime=growing(10),
    params:
        code=code("measure_screenplays"),
        gender=plan.settings("gender"),
    script:
        "../scripts/measure_screenplays.py"


rule evaluate_screenplays:
    """Write Tables 5.1 to 5.11 and Figure 5.1."""
    input:
        measures=all_shards(rules.measure_screenplays.output.measures),
        films=FILMS,
        population=optional("population"),
    output:
        files_of("screenplay_tables", "results/bechdel/{corpus}"),
    log:
        "results/logs/evaluate_screenplays/{corpus}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1500, 10),
        runtime=growing(20),
    params:
        code=code("evaluate_screenplays"),
        settings=plan.settings("evaluation"),
        reproduces=corpus_key("reproduces"),
        sample=corpus_key("sample"),
    script:
        "../scripts/evaluate_screenplays.py"


rule look_up_films:
    """Find each script's cast and film facts in the configured sources."""
    input:
        films=optional("films"),
        cast=optional("cast"),
        databases=film_databases,
    output:
        films=FILMS,
        cast="results/stages/{corpus}/cast.csv",
    log:
        "results/logs/look_up_films/{corpus}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    params:
        code=code("look_up_films"),
        works=work_names,
        sources=film_sources,
        cache=plan.config.cache_dir,
    script:
        "../scripts/look_up_films.py"


rule evaluate_line_labels:
    """Score both parsers on labelled lines."""
    input:
        labels=optional("line_labels"),
    output:
        files_of("line_labels", "results/bechdel/{corpus}"),
    log:
        "results/logs/evaluate_line_labels/{corpus}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    params:
        code=code("evaluate_line_labels"),
        tuned=corpus_key("tuned_scripts"),
        settings=plan.settings("screenplays"),
        sample=corpus_key("sample"),
    script:
        "../scripts/evaluate_line_labels.py"
