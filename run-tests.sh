#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")"
source scripts/setup.sh
source scripts/test-programs.sh

if [[ $# -gt 0 && $* != --slow ]]; then
  cat <<'HELP'
Usage: ./run-tests.sh [--slow]

Sets up what the checks need, and runs them all. --slow adds planted defects, kill runs, soak tests and installs.
HELP
  if [[ $* == -h || $* == --help ]]; then exit 0; else exit 2; fi
fi

set_up_python '.[dev]'
has_node || fail "$NO_NODE"
# Converting the models needs a processor, and the rest mostly waits for downloads.
set_up_models &
models=$!
set_up_node_modules
set_up_workbench
set_up_test_programs
wait $models

summary=
failures=0

# Goes on after a failure, so that one run shows everything that is wrong.
check() {
  local name=$1 began=$SECONDS outcome=passed
  shift
  step "$name"
  "$@" || { outcome=FAILED; failures=$((failures + 1)); }
  summary+=$(printf '\n    %-18s %s  %4d s' "$name" "$outcome" $((SECONDS - began)))
}
in_frontend() { (cd frontend && npm run --silent "$1"); }

check "Python lint" ruff check
check "Python format" ruff format --check
check "Python types" mypy
check "Import direction" lint-imports --config backend/imports.toml
check "Workbench lint" in_frontend lint
check "Workbench types" in_frontend typecheck
check "API client" in_frontend generate:check
check "Workbench tests" in_frontend test
check "Browser tests" in_frontend e2e
check "Evaluation" grounded eval --quote-only
# A file's tests stay together, so that each of its fixtures is built once.
check "Python tests" pytest -q -n 2 --dist loadfile
if [[ $* == --slow ]]; then check "Slow tests" pytest -q -n 2 --dist loadfile -m slow; fi

step "Summary$summary"
[[ $failures == 0 ]]
