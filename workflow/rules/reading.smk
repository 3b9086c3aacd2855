"""Text to works, a shard at a time. Gender comes later, so its settings do not parse again."""


rule read_transcripts:
    """Read a shard of transcripts."""
    input:
        texts=shard_files,
    output:
        works=f"{SHARD}.works.parquet",
        turns=f"{SHARD}.turns.parquet",
    log:
        "results/logs/read_transcripts/{corpus}.{method}.{shard}.log",
    wildcard_constraints:
        corpus=any_of(Kind.TRANSCRIPT),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 30),
        runtime=growing(10),
    params:
        code=code("read_transcripts"),
    script:
        "../scripts/read_transcripts.py"


rule read_screenplays:
    """Label the lines of a shard of scripts and find their turns."""
    input:
        texts=shard_files,
    output:
        works=f"{SHARD}.works.parquet",
        turns=f"{SHARD}.turns.parquet",
    log:
        "results/logs/read_screenplays/{corpus}.{method}.{shard}.log",
    wildcard_constraints:
        corpus=any_of(Kind.SCREENPLAY),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 30),
        runtime=growing(10),
    params:
        code=code("read_screenplays"),
        settings=plan.settings("screenplays"),
    script:
        "../scripts/read_screenplays.py"


rule read_novels:
    """Find the characters and speakers of a shard of novels."""
    input:
        texts=shard_files,
        characters=optional("characters"),
        model=trained_model(plan.config.novels.speaker_model),
        annotator=annotator_model,
    output:
        works=f"{SHARD}.works.parquet",
        turns=f"{SHARD}.turns.parquet",
    log:
        "results/logs/read_novels/{corpus}.{method}.{shard}.log",
    wildcard_constraints:
        corpus=any_of(Kind.NOVEL),
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1500, 150),
        runtime=growing(10, 5),
    params:
        code=code("read_novels"),
        settings=plan.settings("novels"),
        cache=plan.config.cache_dir,
    script:
        "../scripts/read_novels.py"
