"""Runs tests as the user that the rest of the tests do not run as."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from core.settings import Settings
from tests.support.slow import SLOW

NOBODY = "65534"
ROOT = Path(__file__).parents[2]


def mounts_that_open_the_way_to(paths):
    """Lists the mounts that let anyone reach these paths, and change no permission."""
    closed = {
        next((each for each in reversed(path.parents) if not each.stat().st_mode & 0o001), None)
        for path in paths
    } - {None}
    words = [word for folder in closed for word in ("--tmpfs", folder)]
    for path in sorted(paths):
        if closed & set(path.parents):
            words += [word for each in reversed(path.parents[:-1]) for word in ("--dir", each)]
            words += ["--ro-bind", path, path]
    return words


def pass_without_root(*arguments, cached=("hadoop",)):
    """Runs pytest with these arguments as nobody, who can read the folders `cached` of the cache.

    Every test must pass, and none be skipped.
    """
    if os.geteuid() != 0:
        pytest.skip("the whole suite is running without root already")
    cache = Settings().cache
    needed = {ROOT, Path(sys.prefix), Path(sys.base_prefix), *map(cache.joinpath, cached)}
    namespace = ["bwrap", "--dev-bind", "/", "/", *mounts_that_open_the_way_to(needed)]
    become_nobody = ["setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"]
    become_nobody += ["--inh-caps", "-all"]
    suite = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    variables = {"PATH": "/usr/bin:/bin", "HOME": "/nonexistent", "MAPGRADE_CACHE": str(cache)}
    if SLOW:
        variables["MAPGRADE_SLOW_TESTS"] = "1"
    done = subprocess.run(
        [*namespace, *become_nobody, *suite],
        cwd=ROOT,
        env=variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr[-2000:]
    assert "skipped" not in done.stdout
