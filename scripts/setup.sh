# shellcheck shell=bash
# The set-up steps that run-demo.sh and run-tests.sh share. Source it from the repository's root.
# A step is skipped while its inputs are unchanged. It runs on the bash 3.2 that macOS ships.

VENV=$PWD/.venv
TOOLS=$PWD/.tools
STAMPS=$VENV/.stamps
export PATH=$VENV/bin:$PATH:$TOOLS/env/bin
# A conda environment, unlike a plain one, would otherwise see the packages in ~/.local.
export PYTHONNOUSERSITE=1
# pip mistakes a conda environment for the system's Python, and would warn root of harming it.
export PIP_ROOT_USER_ACTION=ignore

# shellcheck disable=SC2034
readonly \
  NO_NODE="Node 20.19 or later is missing, and the workbench is built with it. Get it from https://nodejs.org" \
  NO_TESSERACT="Tesseract is missing, so scans and screenshots are not read. See https://tesseract-ocr.github.io" \
  NO_OLLAMA="Ollama is missing. Get it from https://ollama.com/download"

step() { printf '\n==> %s\n' "$*"; }
warn() { printf 'Note: %s\n' "$*" >&2; }
fail() { printf 'Error: %s\n' "$*" >&2; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

# Changes when a file below the given paths does, or when the checkout moves.
fingerprint() {
  { echo "$PWD"; find "$@" -name node_modules -prune -o -type f -exec cksum {} + | sort; } | cksum
}
is_done() { [[ -f $STAMPS/$1 && $(<"$STAMPS/$1") == "$2" ]]; }
mark_done() { mkdir -p "$STAMPS" && echo "$2" >"$STAMPS/$1"; }

find_conda() {
  local name
  for name in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}"; do
    if has "$name"; then echo "$name" && return; fi
  done
  return 1
}

find_python() {
  local name
  for name in python3 python3.13 python3.12 python3.11 python; do
    if "$name" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then echo "$name" && return; fi
  done
  return 1
}

apt_install() {
  [[ $(id -u) == 0 ]] && has apt-get || return 1
  step "Installing $1 with apt"
  apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$1" >/dev/null
}

conda_install() {
  local conda action=create
  conda=$(find_conda) || return 1
  [[ ! -d $TOOLS/env ]] || action=install
  step "Installing $1 in .tools/"
  "$conda" "$action" --yes --quiet --prefix "$TOOLS/env" --override-channels --channel conda-forge "$1"
}

has_node() {
  has npm && node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(+(a * 100 + b < 2019))'
}

make_conda_environment() {
  local conda
  conda=$(find_conda) || return 1
  step "Making .venv/ with ${conda##*/}: Python, Node, PyTorch, Tesseract and Ollama"
  CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$conda" env create --prefix "$VENV" --file environment.yml && return
  warn "${conda##*/} could not make the environment."
  return 1
}

make_plain_environment() {
  local python
  python=$(find_python) || fail "Python 3.11 or later is missing. Install it, or micromamba, and run this again."
  step "Making .venv/ with $("$python" --version)"
  "$python" -m venv --clear "$VENV" || fail "Python's venv module is missing. On Debian: apt install python3-venv"
  [[ $(uname) != Linux ]] || install_cpu_pytorch
}

# On Linux, pip's own choice is a CUDA build of several gigabytes.
install_cpu_pytorch() {
  local pin
  pin=$(grep '^torch==' requirements.lock)
  step "Installing PyTorch for the CPU"
  pip_install "$pin+cpu" 2>/dev/null && return
  pip_install uv && uv pip install --python "$VENV" --torch-backend cpu "$pin" && return
  warn "No CPU build of PyTorch could be had. The larger CUDA build will do the same work."
}

pip_install() { "$VENV/bin/python" -m pip install --constraint requirements.lock "$@"; }

set_up_environment() {
  # A run that was interrupted leaves this behind, and half an environment.
  local unfinished=$TOOLS/unfinished-environment
  [[ ! -e $unfinished ]] || rm -rf "$VENV"
  [[ ! -e $VENV ]] || return 0
  mkdir -p "$TOOLS" && touch "$unfinished"
  make_conda_environment || make_plain_environment
  rm "$unfinished"
}

# A conda environment has it already, unless an earlier release made that.
set_up_ocr() {
  has tesseract || apt_install tesseract-ocr || conda_install tesseract || return 1
  # Beside Python it is found without this script's PATH.
  [[ $(command -v tesseract) != "$TOOLS"/* ]] || ln -s "$TOOLS/env/bin/tesseract" "$VENV/bin/"
}

# The argument is `.`, or `.[dev]` for the checks' tools as well.
set_up_python() {
  local inputs
  set_up_environment
  "$VENV/bin/python" -c '' || fail "The Python in .venv/ does not run. Delete .venv/ and run this again."
  # Where PYTHONDONTWRITEBYTECODE is set, every command would otherwise compile the source anew.
  "$VENV/bin/python" -m compileall -qq backend/grounded || true
  set_up_ocr || warn "$NO_TESSERACT"
  inputs=$(fingerprint pyproject.toml requirements.lock)
  if is_done 'python.[dev]' "$inputs" || is_done "python$1" "$inputs"; then return; fi
  step "Installing the Python packages"
  pip_install --editable "$1" | sed -n -E 's/^(Collecting [^ ]+|Installing collected packages).*/    \1/p'
  mark_done "python$1" "$inputs"
}

set_up_node_modules() {
  local inputs
  inputs=$(fingerprint frontend/package-lock.json)
  if [[ -d frontend/node_modules ]] && is_done node "$inputs"; then return; fi
  step "Installing the workbench's packages"
  (cd frontend && npm install --no-save --no-audit --no-fund)
  mark_done node "$inputs"
}

set_up_workbench() {
  local inputs
  inputs=$(fingerprint frontend/src frontend/public frontend/index.html frontend/vite.config.ts frontend/package*.json)
  if [[ -f backend/grounded/static/index.html ]] && is_done workbench "$inputs"; then return; fi
  set_up_node_modules
  step "Building the workbench"
  (cd frontend && npm run --silent build -- --logLevel warn)
  mark_done workbench "$inputs"
}

set_up_models() {
  local inputs
  inputs=$(fingerprint backend/grounded/app/settings.py backend/grounded/platform/models/*.py backend/grounded/*/*.safetensors)
  if is_done models "$inputs"; then return; fi
  step "Fetching the search models"
  grounded models fetch --no-ollama && mark_done models "$inputs"
}
