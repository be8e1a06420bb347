"""Which tests share a process, and which run first."""

from pathlib import Path

TESTS = Path(__file__).parents[1]
# So that no core is left idle while one long file ends the run.
SLOW_FIRST = ["browser", "test_yarn", "test_chaos", "test_diagnosis", "test_serve", "test_api_fuzz"]


def group_of(path):
    """Names a test file's xdist group. The browser tests are one, since they share a server."""
    parts = path.relative_to(TESTS).with_suffix("").parts
    return "browser" if parts[0] == "browser" else ".".join(parts)


def rank_of(group):
    """Gives a group's place in the run. All that are not known to be slow share the last."""
    name = group.rpartition(".")[2]
    return SLOW_FIRST.index(name) if name in SLOW_FIRST else len(SLOW_FIRST)
