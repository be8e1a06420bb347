# Sourced by scripts/test, after setup.sh. Runs a few tests with Mapgrade itself on other Pythons.

# Grading on both engines, the real server with its worker, and the portal's pages and API.
quick_tests=(
  tests/mapgrade/test_whole_path.py
  tests/core/test_settings.py
)

# Prints the system's own Python and the newest here, but for one that .venv is made of.
other_pythons() {
  "$venv/bin/python" -c '
import sys
from pathlib import Path
from sandbox.runtimes.python import find_interpreter, installed_pythons

minors = [each for each in installed_pythons() if int(each.split(".")[1]) >= 11]
found = {find_interpreter(minors[-1]).executable}
found |= {Path("/usr/bin/python3").resolve()} & {Path(f"/usr/bin/python{each}") for each in minors}
for path in sorted(found - {Path(sys.executable).resolve()}):
    print(path)
'
}

environment_for() { echo "$venv/others/$("$1" -c 'import platform; print(platform.python_version())')"; }

# install_other_environment PYTHON: makes its environment, unless a stamp shows that it is up to date.
install_other_environment() {
  local other stamp
  other=$(environment_for "$1")
  stamp=$other/$(installed_stamp)
  [ ! -e "$stamp" ] || return 0
  "$1" -m venv --clear --without-pip "$other"
  "$venv/bin/python" -m pip --python "$other/bin/python" install --quiet --no-compile \
    --disable-pip-version-check --constraint "$root/constraints.txt" --editable "$root" \
    hypothesis psutil pytest pytest-timeout pytest-xdist
  touch "$stamp"
}

install_other_environments() {
  local python
  for python in "$@"; do install_other_environment "$python"; done
}

# test_on_other_pythons PYTHON...: runs the quick tests on all of them at once.
test_on_other_pythons() {
  local python other status=0
  local -A runs=()
  for python in "$@"; do
    other=$(environment_for "$python")
    # Without bytecode, each process of the server would compile every library again.
    env -u PYTHONDONTWRITEBYTECODE "$other/bin/python" -m pytest -q -p no:cacheprovider \
      "${quick_tests[@]}" >"$other/log" 2>&1 &
    runs[$other]=$!
  done
  for other in "${!runs[@]}"; do
    wait "${runs[$other]}" || status=1
    say "pytest on Python ${other##*/}"
    cat "$other/log"
  done
  return $status
}
