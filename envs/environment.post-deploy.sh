#!/usr/bin/env bash
# The package is not installed here, so that jobs run the same code as the Snakemake that starts
# them. That names its folder in SPEAKINGPARTS_SOURCE. The environment's own packages come first.
set -euo pipefail
site=$(python -c 'import site; print(site.getsitepackages()[0])')
echo 'import os, sys; sys.path += filter(None, [os.environ.get("SPEAKINGPARTS_SOURCE")])' \
    > "$site/zz_speakingparts.pth"
