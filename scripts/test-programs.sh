# shellcheck shell=bash
# Installs what the tests start: Ollama, PostgreSQL, nginx, Dovecot, strace and Chromium. Source it after setup.sh.

# Debian keeps its servers off the PATH.
has_server() { has "$1" || [[ -x /usr/sbin/$1 ]] || compgen -G "/usr/lib/postgresql/*/bin/$1" >/dev/null; }

# For root, apt comes first: PostgreSQL then runs as another user, who may not be able to read the checkout.
need_server() {
  has_server "$1" || apt_install "$2" || conda_install "${3:-$2}" ||
    fail "The tests need $2. Install it, or micromamba, and run this again."
}

need_chromium() {
  has chromium || has chromium-browser || has google-chrome || apt_install chromium ||
    (cd frontend && npx playwright install chromium) ||
    fail "The tests need Chromium. Install it and run this again."
}

set_up_test_programs() {
  has ollama || conda_install ollama || fail "$NO_OLLAMA"
  need_server initdb postgresql
  need_server nginx nginx
  need_server strace strace
  need_server dovecot dovecot-imapd dovecot
  need_chromium
}
