"""Run on a small file system of its own: fills it under a portal, and prints what happened."""

import json
import sys
from contextlib import suppress
from pathlib import Path

from sqlalchemy import text

from portal.accounts.users import find_user
from portal.credentials.tokens import issue_token
from tests.support.portal import open_portal
from tests.support.problems import copy_scripts


def main():
    folder = Path(sys.argv[1])
    with open_portal(folder, None) as portal:
        student = portal.visitor("student", raise_server_exceptions=False)
        with portal.services.session.begin() as db:
            token = issue_token(db, find_user(db, "student@example.edu"), "t")
        taken = [student.submit("copy", copy_scripts())]
        with suppress(OSError), (folder / "filler").open("wb", buffering=0) as filler:
            while True:
                filler.write(bytes(4096))

        def refusal(send):
            while (reply := send()).status_code < 300:
                taken.append(reply)
            return [reply.status_code, "disk is full" in reply.text]

        upload = {"files": [("files", e) for e in copy_scripts("print(2)").items()]}
        upload["headers"] = {"Authorization": f"Bearer {token}"}
        seen = {
            "new scripts": refusal(lambda: student.submit("copy", copy_scripts("print(1)"))),
            "known scripts": refusal(lambda: student.submit("copy", copy_scripts())),
            "by the API": refusal(
                lambda: student.http.post(f"{portal.problem.api_url}/submissions", **upload)
            ),
        }
        (folder / "filler").unlink()
        seen["afterwards"] = student.submit("copy", copy_scripts("print(1)")).status_code
        with portal.services.session() as db:
            seen["integrity"] = db.scalar(text("PRAGMA integrity_check"))
            seen["stored"] = db.scalar(text("SELECT count(*) FROM runs")) == len(taken) + 1
    print(json.dumps(seen))
