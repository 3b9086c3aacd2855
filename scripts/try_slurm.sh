#!/usr/bin/env bash
# Runs a small study through a real one-node SLURM, and compares its tables with those of a local run.
#
# Needs root, `make install`, and Debian's slurm-wlm, munge and iproute2. The cluster lives in
# network, mount and process namespaces of its own: it reaches nothing but loopback, leaves the
# machine's /etc/slurm as it is, and ends with this script.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
export PATH="$root/.venv/bin:$PATH"
table=results/bechdel/scripts/best/scores.csv

# The jobs of this table are a chain, and the name of the script is one that needs a stand-in.
new_study() {
    speakingparts init "$1"
    cd "$1"
    echo 'corpora: [{name: scripts, kind: screenplay, path: scripts}]' > config.yaml
    mkdir -p data/scripts
    cp "$root/workflow/sample/films/scripts/mile_forty.txt" "data/scripts/mile {40}.txt"
}

if [[ $# == 0 ]]; then
    dir=$(mktemp -d)
    chmod 755 "$dir"
    pip install --quiet --constraint "$root/requirements.lock" --no-deps --target "$dir/plugins" \
        snakemake-executor-plugin-slurm snakemake-executor-plugin-slurm-jobstep
    (new_study "$dir/local" && speakingparts run "$table")
    unshare --net --mount --pid --fork --kill-child --mount-proc "$0" "$dir"
    PYTHONPATH="$root/tests:$root/src" python - "$dir" <<'PYTHON'
import sys
from pathlib import Path
from examples import assert_same_tables

assert_same_tables(Path(sys.argv[1], "cluster/results"), Path(sys.argv[1], "local/results"))
print("The tables from SLURM are those of the local run.")
PYTHON
    rm -r "$dir"
    exit
fi

dir=$1
host=$(hostname -s)
ip link set lo up
ip address add 127.0.0.2/8 dev lo
mkdir "$dir"/{state,spool,etc}
mount --bind "$dir/etc" /etc/slurm
echo "CgroupPlugin=cgroup/v1" > /etc/slurm/cgroup.conf
cat > /etc/slurm/slurm.conf <<CONF
ClusterName=local
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$dir/munge.sock
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
SlurmctldLogFile=$dir/slurmctld.log
SlurmdLogFile=$dir/slurmd.log
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
NodeName=$host NodeAddr=127.0.0.1 CPUs=2 RealMemory=8000
PartitionName=main Nodes=ALL Default=YES State=UP
CONF
mungekey --create --keyfile "$dir/munge.key"
munged --force --key-file "$dir/munge.key" --socket "$dir/munge.sock" \
    --pid-file "$dir/munge.pid" --log-file "$dir/munge.log" --seed-file "$dir/munge.seed"
slurmctld
slurmd
timeout 60 bash -c 'until sinfo --noheader --format %T | grep -qx idle; do sleep 1; done'

new_study "$dir/cluster"
export PYTHONPATH="$root/src:$dir/plugins"
example=$(grep -m 1 '^speakingparts run' "$root/docs/clusters.md")
$example "$table" --cores 2 --slurm-init-seconds-before-status-checks 5
speakingparts run "$table" --dry-run | grep "Nothing to be done"
