# Snakemake applies this to every run of this Snakefile.
__use_yte__: true
__definitions__:
  - from speakingparts.machine import available_cores
# More jobs than cores would only take memory. A cluster's jobs are not counted.
resources:
  processors: ?available_cores()
# After a kill, the same command has to be enough. So unfinished jobs are redone, and in place of
# Snakemake's lock, which outlives a killed run, the workflow takes one of the system's.
rerun-incomplete: true
nolock: true
# The default scheduler starts a solver for every choice of jobs.
scheduler: greedy
# Snakemake weighs all waiting jobs again once in this span for each job so far. By default that
# is a second, which keeps a core busy.
max-jobs-per-timespan: 1000000/1h
