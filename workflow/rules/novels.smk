"""The thesis's tables for novels, and our speaker model."""


rule train_speakers:
    """Fit the speaker model to all labelled novels. Runs only when asked for."""
    input:
        pdnc=optional("pdnc"),
        litbank=optional("litbank"),
        annotator=annotator_model,
    output:
        model="results/models/{corpus}/speakers.json",
    log:
        "results/logs/train_speakers/{corpus}.log",
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=growing(6000),
        runtime=growing(60),
    params:
        code=code("train_speakers"),
        reading=plan.settings("novels"),
        evaluation=plan.settings("evaluation"),
        cache=plan.config.cache_dir,
    script:
        "../scripts/train_speakers.py"


rule evaluate_speakers:
    """Cross-validate the speaker model by novel."""
    input:
        pdnc=optional("pdnc"),
        litbank=optional("litbank"),
        annotator=annotator_model,
        gold=optional("gold_speakers"),
        peers=optional("peers"),
    output:
        files_of("speakers", "results/bechdel/{corpus}"),
        gold="results/stages/{corpus}/gold_speakers.parquet",
    log:
        "results/logs/evaluate_speakers/{corpus}.log",
    conda:
        ENVIRONMENT
    threads: 2
    resources:
        mem_mb=growing(6000),
        runtime=growing(60),
    params:
        code=code("evaluate_speakers"),
        reading=plan.settings("novels"),
        evaluation=plan.settings("evaluation"),
        cache=plan.config.cache_dir,
        gold=by_work("gold_speakers"),
        peers=by_work("peers"),
        sample=corpus_key("sample"),
    script:
        "../scripts/evaluate_speakers.py"


rule evaluate_novels:
    """Write Tables 5.12 to 5.14, for both methods."""
    input:
        published_works=all_shards(f"{PUBLISHED_SHARD}.works.parquet"),
        published_turns=all_shards(f"{PUBLISHED_SHARD}.turns.parquet"),
        published_scores=all_shards(f"{PUBLISHED_SHARD}.scores.parquet"),
        best_works=all_shards(f"{BEST_SHARD}.works.parquet"),
        best_turns=all_shards(f"{BEST_SHARD}.turns.parquet"),
        best_scores=all_shards(f"{BEST_SHARD}.scores.parquet"),
        best_speakers=rules.evaluate_speakers.output.gold,
        annotator=annotator_model,
        expected=optional("expected"),
        gold_characters=optional("gold_characters"),
        gold_speakers=optional("gold_speakers"),
    output:
        files_of("novel_tables", "results/bechdel/{corpus}"),
    log:
        "results/logs/evaluate_novels/{corpus}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(2000),
        runtime=growing(15),
    params:
        code=code("evaluate_novels"),
        character_files=by_work("gold_characters"),
        speaker_files=by_work("gold_speakers"),
        settings=plan.settings("novels"),
        reproduces=corpus_key("reproduces"),
        sample=corpus_key("sample"),
    script:
        "../scripts/evaluate_novels.py"
