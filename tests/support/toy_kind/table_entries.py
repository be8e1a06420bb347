"""All else that it takes to add a kind: one entry in each of two tables."""

from problems.kinds.table import MANIFESTS
from tests.support.toy_kind.manifest import FilterManifest
from worker.kinds.table import RUNNERS


def add_toy_kind(monkeypatch):
    monkeypatch.setitem(MANIFESTS, "filter", FilterManifest)
    monkeypatch.setitem(RUNNERS, "filter", "tests.support.toy_kind.runner:FilterRunner")
