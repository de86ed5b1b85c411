#!/bin/sh
# Shows which reward teaches best: SFT, then GRPO under each, judged on held-out rows. Takes --help.
root=$(cd "$(dirname "$0")/../.." && pwd)
export PYTHONPATH="$root/clients/python:$root/recipes/paper:$root/test/support"
exec "${PYTHON:-python3}" "$root/bench/teach/teach.py" "$@"
