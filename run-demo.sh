#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
source scripts/setup.sh

if [[ ${1:-} == -h || ${1:-} == --help ]]; then
  cat <<'HELP'
Usage: ./run-demo.sh [--setup-only | --port PORT]

Sets everything up in .venv/, loads the samples, and serves the workbench, the API and /docs on 127.0.0.1:8010.
--setup-only sets up and exits. Any other option goes to `grounded serve`.
HELP
  exit
fi

set_up_python .
if has_node; then set_up_workbench; else warn "$NO_NODE. Without it, only the API and the commands work."; fi

if [[ ${1:-} == --setup-only ]]; then
  set_up_models
  has ollama || warn "$NO_OLLAMA. Without it, answers are quoted from the documents."
  step "Ready. Run ./run-demo.sh, or .venv/bin/grounded --help"
  exit
fi
set_up_models || warn "The server will try the models again when it needs them."
exec python scripts/demo.py "$@"
