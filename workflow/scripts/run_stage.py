"""Every rule runs this. Its parameter `stage` names a function in `speakingparts.study.stages`."""

# A spawned worker, as on macOS, imports this file again, and there `snakemake` is undefined.
if __name__ == "__main__":
    from speakingparts.study.jobs import Job, run_stage

    run_stage(
        Job(
            input=snakemake.input,
            output=snakemake.output,
            params=snakemake.params,
            wildcards=snakemake.wildcards,
            threads=snakemake.threads,
            log=snakemake.log[0],
        )
    )
