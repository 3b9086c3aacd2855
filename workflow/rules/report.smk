"""The summary of the whole study."""


rule report:
    """List every table and figure under its number in the papers."""
    input:
        report_files,
    output:
        "results/report/index.html",
    log:
        "results/logs/report.log",
    conda:
        ENVIRONMENT
    params:
        code=code("report"),
        sections=lambda wildcards: sections(plan),
        absences=plan.absences,
    script:
        "../scripts/report.py"
