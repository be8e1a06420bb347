"""A damaged stored file is our fault. It decides no verdict, and the same bytes mend it."""

import os

import pytest

from core.db.grading import ProblemVersion, Run
from core.db.work import Lane, State
from core.storage.blobs import (
    ALWAYS_CHECKED,
    BlobStore,
    DamagedBlobError,
    MissingBlobError,
    digest_of,
)
from core.storage.remote_blobs import RemoteBlobs
from tests.support.course import RIGHT, assign
from tests.support.portal import open_portal
from tests.support.problems import COPY_STAGE, copy_problem
from tests.support.server import heading

EXPECTED = b"a\t1\nb\t2\n"


def damage(portal, content, left=b""):
    portal.services.blobs.location(digest_of(content)).write_bytes(left)


@pytest.mark.parametrize("size", [10, ALWAYS_CHECKED + 1])
def test_damage_is_noticed_after_a_blob_was_found_whole(size, tmp_path):
    blobs, content = BlobStore(tmp_path), b"x" * size
    digest = blobs.put(content)
    os.utime(blobs.location(digest), (0, 0))
    assert blobs.read(digest) == content
    blobs.location(digest).write_bytes(b"y" * size)
    with pytest.raises(DamagedBlobError, match=r"in\.txt .* is damaged"):
        blobs.path(digest, "in.txt")
    assert blobs.read(blobs.put(content)) == content
    blobs.location(digest).unlink()
    with pytest.raises(MissingBlobError):
        blobs.read(digest)


@pytest.mark.parametrize("content", [EXPECTED, b"b\t2\na\t1\n", b"MARKER\n"])
def test_a_dataset_cut_short_gives_a_system_error_that_is_not_repeated(
    content, portal, instructor, student
):
    assign(instructor, attempt_limit="1")
    portal.work()
    damage(portal, content, left=content[:4])
    student.submit("copy", RIGHT)
    portal.work()
    assert heading(student.get("/submissions/1")) == "System error"
    assert "is damaged" in instructor.get("/submissions/1").text
    portal.services.blobs.put(content)
    student.submit("copy", RIGHT)
    portal.work()
    assert heading(student.get("/submissions/2")) == "Accepted"


def test_uploading_the_same_script_again_mends_it(portal):
    student = portal.visitor("student", raise_server_exceptions=False)
    student.submit("copy", RIGHT)
    damage(portal, RIGHT["mapper.py"])
    portal.work()
    page = student.get("/submissions/1")
    assert heading(page) == "System error"
    assert "Our copy of this file is damaged" in page.text
    assert "damaged" in student.get("/submissions/1/scripts/mapper.py").text
    student.submit("copy", RIGHT)
    student.post("/submissions/1/retry")
    portal.work()
    assert [heading(student.get(f"/submissions/{n}")) for n in (1, 2)] == ["Accepted"] * 2


def test_a_missing_file_is_waited_for(portal, student):
    student.submit("copy", RIGHT)
    place = portal.services.blobs.location(digest_of(RIGHT["mapper.py"]))
    away = place.rename(place.with_name("away"))
    portal.work(Lane.SAMPLE)
    assert (portal.get(Run, 1).state, portal.get(Run, 1).faults) == (State.QUEUED, 1)
    away.rename(place)
    portal.make_due()
    portal.work()
    assert portal.get(Run, 1).verdict == "accepted"


def test_a_generated_file_is_made_again(portal, student, tmp_path):
    files = {f"solutions/accepted/reference/{role}": text for role, text in RIGHT.items()}
    tables = f'{COPY_STAGE}[[dataset]]\nname = "made"\ninput = "in.txt"\n'
    portal.add_problem(
        "made", copy_problem(tmp_path / "other", rows="z\t9\ny\t8\n", files=files, tables=tables)
    )
    portal.work()
    expected = portal.get(ProblemVersion, 2).datasets["made"]["expected"]["blob"]
    portal.services.blobs.location(expected).write_bytes(b"y\t8\n")
    student.submit("made", RIGHT)
    portal.work()
    assert portal.get(Run, 1).verdict == "accepted"
    assert portal.services.blobs.read(expected) == b"y\t8\nz\t9\n"


def test_a_damaged_data_flow_hides_no_result_and_is_not_taken_over(portal, student):
    student.submit("copy", RIGHT)
    portal.work()
    portal.services.blobs.location(portal.get(Run, 1).details).write_bytes(b"{")
    assert heading(student.get("/submissions/1")) == "Accepted"
    student.submit("copy", RIGHT)
    portal.work()
    assert student.get("/submissions/2/flow").status_code == 200


def test_a_remote_worker_mends_its_own_copy_and_the_portals(tmp_path, local):
    secret = "s" * 32
    with open_portal(tmp_path, local, worker_secret=secret) as portal:
        remote = RemoteBlobs(tmp_path / "remote", "http://testserver", secret)
        own_client = remote._http
        remote._http = portal.visitor(
            base_url=str(own_client.base_url), headers=dict(own_client.headers)
        ).http
        own_client.close()
        digest = digest_of(EXPECTED)
        remote.path(digest).write_bytes(b"damaged here")
        assert remote.read(digest) == EXPECTED

        damage(portal, EXPECTED)
        remote.location(digest).unlink()
        with pytest.raises(DamagedBlobError, match="is damaged"):
            remote.read(digest)
        remote.put(EXPECTED)
        assert portal.services.blobs.read(digest) == EXPECTED


def test_a_missing_side_file_leaves_the_page_for_uploads_open(portal, student, tmp_path):
    files, settings = {"stop.txt": "stop\n"}, 'side_files = ["stop.txt"]'
    portal.add_problem("other", copy_problem(tmp_path / "other", settings, files=files))
    portal.work()
    portal.services.blobs.location(digest_of(b"stop\n")).unlink()
    assert "stop.txt" in student.get("/courses/1/problems/other").text
