# Snakemake applies this to every run. After a kill, the same command has to be enough.
rerun-incomplete: true
