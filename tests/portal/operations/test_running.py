"""Metrics, the workers' blobs, TLS, a full disk and the log."""

import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.portal import open_portal
from tests.support.scripts import RIGHT
from tests.support.visitor import PASSWORD

SECRET = "s" * 32
BEARER = {"Authorization": f"Bearer {SECRET}"}


def test_metrics_need_their_token(tmp_path, local):
    with open_portal(tmp_path, local, metrics_token=SECRET) as portal:
        student = portal.visitor("student")
        student.submit("copy", RIGHT)
        portal.work()
        student.submit("copy", RIGHT)
        assert student.get("/metrics").status_code == 401
        families = text_string_to_metric_families(student.get("/metrics", headers=BEARER).text)
        values = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    assert values["mapgrade_waiting", "sample"] == values["mapgrade_runs_total", "accepted"] == 1
    assert values["mapgrade_runs_total", "system_error"] == 0


def test_blobs_open_to_the_worker_secret_alone_and_only_under_their_own_hash(tmp_path, local):
    with open_portal(tmp_path, local, worker_secret=SECRET) as portal:
        http = portal.visitor("admin").http
        path = f"/worker/blobs/{hashlib.sha256(b'a').hexdigest()}"
        assert http.put(path, content=b"a").status_code == 401
        assert http.put(path, content=b"b", headers=BEARER).status_code == 422
        assert http.get(path, headers=BEARER).status_code == 404
        assert http.put(path, content=b"a", headers=BEARER).status_code == 204
        assert http.get(path, headers=BEARER).content == b"a"
        assert http.get(path, headers={"Authorization": "Bearer "}).status_code == 401


def test_behind_tls_cookies_are_secure_and_links_public(tmp_path, local):
    with open_portal(tmp_path, local, public_url="https://marks.example.edu") as portal:
        assert "Secure" in portal.visitor().get("/sign-in").headers["set-cookie"]
        admin = portal.visitor(base_url="https://inner").sign_in("admin@example.edu", PASSWORD)
        assert (
            "https://marks.example.edu/welcome/"
            in admin.post(f"/admin/accounts/{portal.user_id('student')}/link").text
        )


def test_a_full_disk_refuses_clearly_and_loses_nothing(tmp_path):
    program = "from tests.support.full_disk import main; main()"
    small = [
        shutil.which("bwrap"),
        "--dev-bind",
        "/",
        "/",
        "--size",
        "8000000",
        "--tmpfs",
        tmp_path,
    ]
    root = Path(__file__).parents[3]
    printed = subprocess.check_output([*small, sys.executable, "-c", program, tmp_path], cwd=root)
    assert json.loads(printed) == {
        "new scripts": [507, True],
        "known scripts": [507, True],
        "by the API": [507, True],
        "afterwards": 200,
        "integrity": "ok",
        "stored": True,
    }


@pytest.mark.parametrize("as_json", [False, True])
def test_log_lines_name_their_submission(as_json):
    program = (
        "import logging; from core.logs import add_log_ids, start_logging\n"
        f"start_logging({as_json}); add_log_ids(submission=7)\n"
        "logging.getLogger('worker').info('Graded')"
    )
    line = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    if as_json:
        assert json.loads(line)["submission"] == 7
    else:
        assert line.endswith("Graded submission=7\n")
