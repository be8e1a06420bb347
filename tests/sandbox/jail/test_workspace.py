"""Clearing away the folders that jobs run in."""

from contextlib import closing

from sandbox.jail.workspace import Workspace


def test_an_abandoned_workspace_is_removed_and_one_in_use_is_not(tmp_path):
    (tmp_path / "mapgrade-jobs-abandoned/job").mkdir(parents=True)
    with closing(Workspace(tmp_path)) as first, closing(Workspace(tmp_path)) as second:
        assert set(tmp_path.iterdir()) == {first.path, second.path}
    assert list(tmp_path.iterdir()) == []
