"""The summary of the whole study."""

SECTIONS = sections(plan)


# Record versions, model revisions, seeds and the checksums of the inputs.
use rule default as record_provenance with:
    input:
        models=expand(DOWNLOADED, model=plan.downloads),
        sources=plan.inputs(),
    output:
        "results/provenance.json",
    log:
        "results/logs/record_provenance.log",
    params:
        **stage("reporting.record_provenance"),
        study=description(plan),


# Write the site: findings, works, voices, and every table and figure.
use rule default as report with:
    input:
        results=[file for section in SECTIONS for file in section.files],
        provenance=rules.record_provenance.output,
    output:
        "results/report/index.html",
    log:
        "results/logs/report.log",
    resources:
        **needs(minutes=15, megabytes_per_input_mb=10),
    params:
        **stage("reporting.report"),
        sections=planned_sections,
        absences=lambda wildcards: plan.absences,


# Write this run's figures into docs/results.md. It runs only when asked for.
use rule default as update_docs with:
    input:
        rules.report.input.results,
    output:
        touch("results/stages/docs_updated"),
    log:
        "results/logs/update_docs.log",
    localrule: True
    params:
        **stage("reporting.update_docs"),
        sections=planned_sections,
        page=lambda wildcards: str(ROOT / "docs/results.md"),
