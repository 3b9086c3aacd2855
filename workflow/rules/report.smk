"""The summary of the whole study."""


rule record_provenance:
    """Record versions, model revisions, seeds and the checksums of the inputs."""
    input:
        models=expand(DOWNLOADED, model=plan.downloads),
        sources=plan.inputs(),
    output:
        "results/provenance.json",
    log:
        "results/logs/record_provenance.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(10),
    params:
        code=code("record_provenance"),
        study=description(plan),
    script:
        "../scripts/record_provenance.py"


rule report:
    """Write the site: findings, works, voices, and every table and figure."""
    input:
        results=report_files,
        provenance=rules.record_provenance.output,
    output:
        "results/report/index.html",
    log:
        "results/logs/report.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=growing(1000, 3),
        runtime=growing(15),
    params:
        code=code("report"),
        sections=sections(plan),
        absences=plan.absences,
    script:
        "../scripts/report.py"


rule update_docs:
    """Write this run's figures into docs/results.md. Runs only when asked for."""
    input:
        report_files,
    output:
        touch("results/stages/docs_updated"),
    log:
        "results/logs/update_docs.log",
    conda:
        ENVIRONMENT
    localrule: True
    threads: 1
    resources:
        mem_mb=growing(1000),
        runtime=growing(5),
    params:
        page=str(ROOT / "docs/results.md"),
        sections=sections(plan),
    script:
        "../scripts/update_docs.py"
