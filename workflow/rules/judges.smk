"""The quiz. Judges' answers are under answers_dir and are no rule's output, so none deletes them."""


rule draw_quiz:
    """Draw the lines, and write the blind sheet for people."""
    input:
        lines=rules.select_lines.output.lines,
    output:
        quiz="results/stages/{corpus}/quiz.parquet",
        sheet=f"results/voices/{{corpus}}/quiz.{plan.config.judges.sheet_format}",
    log:
        "results/logs/draw_quiz/{corpus}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    params:
        code=code("draw_quiz"),
        pairs=subject_key("quiz_pairs"),
        settings=judge_settings("seed", "lines_per_speaker"),
    script:
        "../scripts/draw_quiz.py"


rule ask_endpoint:
    """Put the quiz to a language model on a server, which needs the network."""
    input:
        quiz=rules.draw_quiz.output.quiz,
    output:
        answers="results/stages/{corpus}/judges/{judge}.parquet",
    log:
        "results/logs/ask_endpoint/{corpus}.{judge}.log",
    conda:
        ENVIRONMENT
    wildcard_constraints:
        judge=llms_that(are_local=False),
    localrule: True
    threads: 1
    resources:
        mem_mb=growing(500),
        runtime=growing(120),
    params:
        code=code("ask_llm"),
        judge=llm,
        title=subject_key("title"),
        settings=judge_settings("answers_dir", "system_prompt", "question"),
    script:
        "../scripts/ask_llm.py"


rule ask_local_model:
    """Put the quiz to a language model that runs here."""
    input:
        quiz=rules.draw_quiz.output.quiz,
        model=DOWNLOADED.format(model="judge.{judge}"),
    output:
        answers="results/stages/{corpus}/judges/{judge}.parquet",
    log:
        "results/logs/ask_local_model/{corpus}.{judge}.log",
    conda:
        ENVIRONMENT
    wildcard_constraints:
        judge=llms_that(are_local=True),
    threads: 4
    resources:
        mem_mb=growing(16000),
        runtime=growing(120),
        gpu=plan.config.gpus,
    params:
        code=code("ask_llm"),
        judge=llm,
        title=subject_key("title"),
        settings=judge_settings("answers_dir", "system_prompt", "question"),
    script:
        "../scripts/ask_llm.py"


rule score_judges:
    """Set every judge beside our models."""
    input:
        quiz=rules.draw_quiz.output.quiz,
        held_out=rules.hold_out_voices.output.tables,
        llms=llm_answers,
        sheets=filled_sheets,
    output:
        files_of("judges", "results/voices/{corpus}/{model}"),
    log:
        "results/logs/score_judges/{corpus}.{model}.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    params:
        code=code("score_judges"),
        reproduces=subject_key("reproduces"),
        sample=subject_key("sample"),
    script:
        "../scripts/score_judges.py"
