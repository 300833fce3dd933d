#!/usr/bin/env bash
# Rewrites requirements.lock from pyproject.toml. Pins stay unless asked to move: --upgrade-package NAME, or --upgrade.
set -euo pipefail
cd "$(dirname "$0")/.."

resolved=$(mktemp)
trap 'rm "$resolved"' EXIT
cp requirements.lock "$resolved"
.venv/bin/uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
  --no-header --no-annotate --quiet --output-file "$resolved" "$@"
{
  echo "# Made by scripts/lock.sh. pip reads it with --constraint, so it pins what is installed and adds nothing."
  # PyTorch's CUDA libraries are left out: the scripts install its CPU build. So is mpmath, which comes with it.
  grep -v -E '^(nvidia-|cuda-|triton|mpmath)' "$resolved"
} >requirements.lock
