"""The quiz. Judges' answers are under answers_dir and are no rule's output, so none deletes them."""

ANSWERS = "results/stages/{corpus}/judges/{judge}.parquet"


# Draw the lines, and write the blind sheet for people.
use rule default as draw_quiz with:
    input:
        lines=rules.select_lines.output.lines,
    output:
        quiz="results/stages/{corpus}/quiz.parquet",
        sheet=f"results/voices/{{corpus}}/quiz.{plan.config.judges.sheet_format}",
    log:
        "results/logs/draw_quiz/{corpus}.log",
    params:
        **stage("judges.write_quiz", "quiz"),
        pairs=subject("quiz_pairs"),


# Put the quiz to a language model on a server, which needs the network.
use rule default as ask_endpoint with:
    input:
        quiz=rules.draw_quiz.output.quiz,
    output:
        answers=ANSWERS,
    log:
        "results/logs/ask_endpoint/{corpus}.{judge}.log",
    wildcard_constraints:
        judge=one_of(llm.name for llm in plan.config.judges.llms if not llm.local),
    localrule: True
    resources:
        **needs(megabytes=500, minutes=120),
    params:
        **stage("judges.ask_judge", "judge"),
        title=subject("title"),


# Put the quiz to a language model that runs here.
use rule default as ask_local_model with:
    input:
        quiz=rules.draw_quiz.output.quiz,
        model=DOWNLOADED.format(model="judge.{judge}"),
    output:
        answers=ANSWERS,
    log:
        "results/logs/ask_local_model/{corpus}.{judge}.log",
    wildcard_constraints:
        judge=one_of(llm.name for llm in plan.config.judges.llms if llm.local),
    threads: 4
    resources:
        **needs(megabytes=16000, minutes=120),
        gpu=plan.config.gpus,
    params:
        **stage("judges.ask_judge", "judge"),
        title=subject("title"),


# Set every judge beside our models.
use rule default as score_judges with:
    input:
        quiz=rules.draw_quiz.output.quiz,
        decisions=rules.hold_out_voices.output.decisions,
        llms=lambda wildcards: expand(ANSWERS, corpus=wildcards.corpus, judge=plan.llms(wildcards.corpus)),
        sheets=lambda wildcards: plan.sheets(wildcards.corpus),
    output:
        **shown(VOICES_RESULTS, "judges"),
        judged=f"{VOICES}/judged.parquet",
    log:
        "results/logs/score_judges/{corpus}.{model}.log",
    params:
        **stage("judges.score_judges"),
        reproduces=subject("reproduces"),
        sample=is_sample,
