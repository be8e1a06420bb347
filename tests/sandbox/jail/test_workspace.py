"""Clearing away the folders that jobs run in."""

import os
from contextlib import closing

from sandbox.jail.warden_folder import cancel_scripts
from sandbox.jail.workspace import Workspace


def test_an_abandoned_workspace_is_removed_and_one_in_use_is_not(tmp_path):
    (tmp_path / "mapgrade-jobs-abandoned/job").mkdir(parents=True)
    with closing(Workspace(tmp_path)) as first, closing(Workspace(tmp_path)) as second:
        assert set(tmp_path.iterdir()) == {first.path, second.path}
    assert list(tmp_path.iterdir()) == []


def test_a_cancelling_that_comes_as_a_folder_is_removed_is_no_fault(tmp_path, monkeypatch):
    remove = os.rmdir

    def cancel_and_remove(*args, **options):
        cancel_scripts(workspace.path)
        remove(*args, **options)

    with closing(Workspace(tmp_path)) as workspace, monkeypatch.context() as patch:
        patch.setattr(os, "rmdir", cancel_and_remove)
        with workspace.folder() as folder:
            (folder / "failures").mkdir()
    assert list(tmp_path.iterdir()) == []
