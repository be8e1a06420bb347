# Sourced by scripts/start and scripts/test. Each function installs only what is missing.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

say() { printf '==> %s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
have() { command -v "$1" >/dev/null; }

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_ready=
# refresh_apt WANTED: updates apt's lists, once. Without apt or sudo, says to install WANTED by hand.
refresh_apt() {
  [ -z "$apt_ready" ] || return 0
  have apt-get || die "There is no apt here. Install these yourself: $*"
  [ "$(id -u)" = 0 ] || have sudo || die "There is no sudo here. Have an administrator install: $*"
  as_root apt-get update -qq
  apt_ready=yes
}

apt_install() {
  [ $# -gt 0 ] || return 0
  say "Installing with apt: $*"
  refresh_apt "$@"
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Prints the name of a Python that can run Mapgrade and make a virtual environment.
find_python() {
  local name
  for name in python3 python3.14 python3.13 python3.12 python3.11; do
    if "$name" -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
      echo "$name"
      return
    fi
  done
  return 1
}

install_system_packages() {
  local missing=()
  have bwrap || missing+=(bubblewrap)
  have redis-server || have valkey-server || missing+=(redis-server)
  [ -x "$venv/bin/python" ] || find_python >/dev/null || missing+=(python3-venv)
  apt_install "${missing[@]}"
}

# Prints the name of a file that marks an environment as made for this checkout as it is now.
installed_stamp() {
  echo "installed-$({ echo "$root"; cat "$root/pyproject.toml" "$root/constraints.txt"; } | sha256sum | cut -c1-12)"
}

# install_environment [EXTRAS]: makes .venv, unless a stamp shows that it is up to date.
install_environment() {
  local extras=${1:-} python stamp
  stamp=$venv/$(installed_stamp)
  [ -e "$stamp$extras" ] && return
  say "Installing Python packages into .venv"
  if [ ! -x "$venv/bin/pip" ]; then
    python=$(find_python) || die "Mapgrade needs Python 3.11 or later, with its venv module."
    "$python" -m venv "$venv"
  fi
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
    --constraint "$root/constraints.txt" --editable "$root$extras"
  rm -f "$venv"/installed-*
  touch "$stamp" "$stamp$extras"
}

# jdk_fault MODULE FUNCTION: prints why that function finds no JDK, or nothing if it finds one.
jdk_fault() {
  "$venv/bin/python" -c "
from sandbox.errors import SandboxError
from sandbox.runtimes.$1 import $2
try:
    $2()
except SandboxError as error:
    print(error)
"
}

# install_jdk MODULE FUNCTION: installs a JDK that fits both Hadoop and Spark, unless that finds one.
# If it cannot, it says how to go on, and fails.
install_jdk() {
  local fault package
  fault=$(jdk_fault "$@") || die "The search for a JDK failed."
  [ -n "$fault" ] || return 0
  say "Looking for a JDK to install"
  if have apt-get && { [ "$(id -u)" = 0 ] || have sudo; } && refresh_apt; then
    for package in openjdk-21-jdk-headless openjdk-17-jdk-headless; do
      if apt-get install --simulate "$package" >/dev/null 2>&1; then
        apt_install "$package"
        return
      fi
    done
  fi
  say "$fault"
  return 1
}

has_streaming_hadoop() {
  "$venv/bin/python" -c '
import sys
from core.settings import Settings
from sandbox.streaming.hadoop.install import find_hadoop
sys.exit(find_hadoop(Settings().cache) is None)
'
}

# install_hadoop [java-optional]: with that word, it is enough if streaming jobs can run.
install_hadoop() {
  if ! install_jdk jdk find_jdk; then
    [ "${1:-}" = java-optional ] && [ "${MAPGRADE_ENGINE:-}" = local ] || exit 1
    say "Going on with the local engine. Java problems wait until there is such a JDK."
    return
  fi
  have mvn || apt_install maven
  "$venv/bin/mapgrade" hadoop install && return
  [ "${1:-}" = java-optional ] && has_streaming_hadoop || exit 1
  say "Going on without Java. Its problems wait until this succeeds: mapgrade hadoop install"
}

install_spark() {
  install_jdk spark find_spark_jdk
  "$venv/bin/mapgrade" spark install
}

install_browser() {
  have chromium && return
  if grep -qx 'ID=ubuntu' /etc/os-release; then
    say "Installing Playwright's Chromium, since Ubuntu's own is a snap"
    "$venv/bin/playwright" install --with-deps chromium
  else
    apt_install chromium fonts-dejavu-core
  fi
}

install_postgresql() {
  compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || apt_install postgresql
}
