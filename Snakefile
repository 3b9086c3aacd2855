"""Who says what in transcripts, screenplays, plays and novels: voices and the Bechdel test."""

from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")


# plan.smk reads config.yaml from here, also where another Snakefile imports this one.
ROOT = Path(workflow.current_basedir)


include: "workflow/rules/plan.smk"
include: "workflow/rules/defaults.smk"
include: "workflow/rules/downloads.smk"
include: "workflow/rules/bechdel.smk"
include: "workflow/rules/second_reader.smk"
include: "workflow/rules/screenplays.smk"
include: "workflow/rules/passages.smk"
include: "workflow/rules/novels.smk"
include: "workflow/rules/voices.smk"
include: "workflow/rules/groups.smk"
include: "workflow/rules/judges.smk"
include: "workflow/rules/claims.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        rules.report.output,
        expand(rules.train_p_pass.output, corpus=plan.of_kind(Kind.SCREENPLAY)),
        expand(rules.draw_quiz.output, corpus=plan.subjects),
