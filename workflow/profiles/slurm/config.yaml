# Runs each job through SLURM. It needs the extra `slurm`. See docs/clusters.md.
executor: slurm
jobs: 100
cores: 16  # the most that one job may ask for
retries: 2  # each retry asks for more memory and time
latency-wait: 60
# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition
# On a cluster without accounting:
# slurm-status-command: squeue
