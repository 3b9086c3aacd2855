#!/usr/bin/env bash
# Writes requirements.lock from pyproject.toml, and envs/environment.yaml from both. `make lock` runs it.
# Pins stay as they are, unless the arguments are uv's --upgrade or --upgrade-package NAME.
set -euo pipefail
cd "$(dirname "$0")/.."

resolve() {
    uv pip compile pyproject.toml --universal --python-version 3.11 --no-python-downloads \
        --no-annotate "$@"
}

resolve --all-extras --quiet --custom-compile-command "make lock" --output-file requirements.lock "$@"

# Snakemake copies the YAML elsewhere before it creates the environment, so it cannot name the lock.
# Its pins are installed outright. CUDA's are left to PyTorch, whose CPU build does without them.
pins=$(resolve --constraints requirements.lock --no-header | grep -Ev '^(cuda-|nvidia-|triton=)')
cat > envs/environment.yaml <<YAML
# The dependencies of speakingparts, as pinned in requirements.lock. Written by \`make lock\`.
name: speakingparts
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pip
  - pip:
$(sed 's/^/      - /' <<< "$pins")
YAML
