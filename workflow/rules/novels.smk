"""The thesis's tables for novels."""


rule evaluate_novels:
    """Write Tables 5.12 to 5.14."""
    input:
        works=all_shards(f"{PUBLISHED_SHARD}.works.parquet"),
        turns=all_shards(f"{PUBLISHED_SHARD}.turns.parquet"),
        scores=all_shards(f"{PUBLISHED_SHARD}.scores.parquet"),
        expected=optional("expected"),
        gold_characters=optional("gold_characters"),
        gold_speakers=optional("gold_speakers"),
    output:
        files_of("novel_tables", "results/bechdel/{corpus}"),
    log:
        "results/logs/evaluate_novels/{corpus}.log",
    conda:
        ENVIRONMENT
    params:
        code=code("evaluate_novels"),
        character_files=by_work("gold_characters"),
        speaker_files=by_work("gold_speakers"),
        settings=plan.settings("novels"),
        reproduces=corpus_key("reproduces"),
        sample=corpus_key("sample"),
    script:
        "../scripts/evaluate_novels.py"
