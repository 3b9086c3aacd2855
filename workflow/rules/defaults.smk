"""What every rule has, unless it says otherwise."""

ENVIRONMENT = str(ROOT / "envs/environment.yaml")


rule default:
    log:
        "results/logs/default.log",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        **needs(),
    script:
        "../scripts/run_stage.py"
