# Runs each job through SLURM. It needs the extra `slurm`. See docs/clusters.md.
__use_yte__: true
__definitions__:
  - from speakingparts.study.launch import slurm_status_command
executor: slurm
slurm-status-command: ?slurm_status_command()  # squeue, on a cluster without accounting
jobs: 100
cores: 16  # the most that one job may ask for
retries: 2  # each retry asks for more memory and time
latency-wait: 60
# default-resources:
#   slurm_account: my-account
#   slurm_partition: my-partition
