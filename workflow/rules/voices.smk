"""The first paper and our method, for each embedding model and each series, script or novel."""

VOICES = "results/stages/{corpus}/voices/{model}"
COMPARED = [name for name, one in plan.subjects.items() if not one.sample] or list(plan.subjects)


rule select_lines:
    """Keep the lines of the configured speakers."""
    input:
        works=subject_shards("works"),
        turns=subject_shards("turns"),
        characters=of_subject(optional("characters")),
    output:
        lines="results/stages/{corpus}/lines.parquet",
    log:
        "results/logs/select_lines/{corpus}.log",
    conda:
        ENVIRONMENT
    priority: 1
    threads: 1
    resources:
        mem_mb=growing(1000, 30),
        runtime=growing(10),
    params:
        code=code("select_lines"),
        work=subject_key("work"),
        speakers=subject_key("speakers"),
    script:
        "../scripts/select_lines.py"


rule embed_lines:
    """Turn a share of the distinct lines into vectors."""
    input:
        lines=rules.select_lines.output.lines,
        model=DOWNLOADED,
    output:
        vectors=f"{VOICES}/shards/{{shard}}-of-{{shards}}.parquet",
    log:
        "results/logs/embed_lines/{corpus}.{model}.{shard}-of-{shards}.log",
    conda:
        ENVIRONMENT
    threads: 4  # which also keeps a small machine from loading many models at once
    priority: 1  # the longest jobs, so they should start first
    resources:
        mem_mb=growing(2500, 20),
        runtime=growing(30, 10),
        gpu=plan.config.gpus,
    params:
        code=code("embed_lines"),
        model=embedding_model,
        cache=plan.config.cache_dir,
    script:
        "../scripts/embed_lines.py"


rule gather_vectors:
    """Give each line its vector, as it is and with names masked."""
    input:
        lines=rules.select_lines.output.lines,
        shards=embedding_shards(rules.embed_lines.output.vectors),
    output:
        vectors=f"{VOICES}/vectors.parquet",
        masked=f"{VOICES}/masked_vectors.parquet",
    log:
        "results/logs/gather_vectors/{corpus}.{model}.log",
    conda:
        ENVIRONMENT
    priority: 1
    threads: 1
    resources:
        mem_mb=growing(700, 2),
        runtime=growing(5),
    params:
        code=code("gather_vectors"),
    script:
        "../scripts/gather_vectors.py"


rule analyse_voices:
    """Fit the components, the pairs' regressions, the curves and the clusters."""
    input:
        lines=rules.select_lines.output.lines,
        vectors=rules.gather_vectors.output.vectors,
    output:
        analysis=directory(f"{VOICES}/analysis"),
    log:
        "results/logs/analyse_voices/{corpus}.{model}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 6),
        runtime=growing(10, 0.1),
    params:
        code=code("analyse_voices"),
        settings=plan.settings("voices"),
        curve_pairs=subject_key("curve_pairs"),
    script:
        "../scripts/analyse_voices.py"


rule fine_tune:
    """Train the embedding model itself, once for each fold. Runs only when configured."""
    input:
        lines=rules.select_lines.output.lines,
        model=DOWNLOADED,
    output:
        logits=f"{VOICES}/fine_tuned.parquet",
    log:
        "results/logs/fine_tune/{corpus}.{model}.log",
    conda:
        ENVIRONMENT
    threads: 4
    resources:
        mem_mb=growing(6000),
        runtime=growing(720),
        gpu=plan.config.gpus,
    params:
        code=code("fine_tune"),
        settings=plan.settings("voices"),
        model=embedding_model,
    script:
        "../scripts/fine_tune.py"


rule hold_out_voices:
    """Cross-validate both methods by episode, and fit ours to all lines."""
    input:
        lines=rules.select_lines.output.lines,
        vectors=rules.gather_vectors.output.vectors,
        masked=rules.gather_vectors.output.masked,
        fine_tuned=[rules.fine_tune.output.logits] if plan.config.voices.fine_tune_epochs else [],
    output:
        tables=directory(f"{VOICES}/held_out"),
        model="results/models/{corpus}/voices-{model}.json",
    log:
        "results/logs/hold_out_voices/{corpus}.{model}.log",
    conda:
        ENVIRONMENT
    priority: 1
    threads: 1
    resources:
        mem_mb=growing(1500, 15),
        runtime=growing(15, 0.2),
    params:
        code=code("hold_out_voices"),
        settings=plan.settings("voices"),
        model=embedding_model,
    script:
        "../scripts/hold_out_voices.py"


rule show_voices:
    """Write Figures 1 to 9, Table 1, the annex, and the results of our method."""
    input:
        analysis=rules.analyse_voices.output.analysis,
        held_out=rules.hold_out_voices.output.tables,
    output:
        files_of("voices", "results/voices/{corpus}/{model}"),
    log:
        "results/logs/show_voices/{corpus}.{model}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1200),
        runtime=growing(10),
    params:
        code=code("show_voices"),
        interpretations=interpretations,
        reproduces=subject_key("reproduces"),
        sample=subject_key("sample"),
    script:
        "../scripts/show_voices.py"


rule relate_to_women:
    """Measure how each component relates to references to women."""
    input:
        lines=rules.select_lines.output.lines,
        vectors=rules.gather_vectors.output.vectors,
        analysis=rules.analyse_voices.output.analysis,
        works=subject_shards("works"),
        turns=subject_shards("turns"),
        name_tables=of_subject(name_tables),
        cast=of_subject(cast_table),
        characters=of_subject(optional("characters")),
    output:
        files_of("references", "results/voices/{corpus}/{model}"),
    log:
        "results/logs/relate_to_women/{corpus}.{model}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 4),
        runtime=growing(10),
    params:
        code=code("relate_to_women"),
        settings=plan.settings("voices"),
        gender=plan.settings("gender"),
        sample=subject_key("sample"),
    script:
        "../scripts/relate_to_women.py"


rule compare_models:
    """Set the embedding models side by side."""
    input:
        expand(rules.hold_out_voices.output.tables, corpus=COMPARED, model=plan.models),
    output:
        files_of("models", "results/voices"),
    log:
        "results/logs/compare_models.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    params:
        code=code("compare_models"),
        compared=[[corpus, model] for corpus in COMPARED for model in plan.models],
        sample=all(plan.subjects[name].sample for name in COMPARED),
    script:
        "../scripts/compare_models.py"
