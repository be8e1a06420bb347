"""A damaged stored file is our fault. It decides no verdict, and the same bytes mend it."""

import pytest

from core.db.grading import ProblemVersion
from core.db.work import Lane, WorkState
from core.storage.blobs import (
    DamagedBlobError,
    digest_of,
)
from core.storage.remote_blobs import RemoteBlobs
from tests.support.assignments import assign
from tests.support.factories import make_problem
from tests.support.pages import heading
from tests.support.portal import open_portal
from tests.support.problems import COPY_STAGE, copy_problem
from tests.support.scripts import RIGHT

EXPECTED = b"a\t1\nb\t2\n"


def damage(portal, content, left=b""):
    portal.services.blobs.location(digest_of(content)).write_bytes(left)


@pytest.mark.parametrize("content", [EXPECTED, b"b\t2\na\t1\n", b"MARKER\n"])
def test_a_dataset_cut_short_gives_a_system_error_that_is_not_repeated(
    content, portal, instructor, student
):
    assign(instructor, attempt_limit="1")
    portal.work()
    damage(portal, content, left=content[:4])
    first = student.hand_in("copy", RIGHT)
    portal.work()
    assert heading(student.get(first.url)) == "System error"
    assert "is damaged" in instructor.get(first.url).text
    portal.services.blobs.put(content)
    second = student.hand_in("copy", RIGHT)
    portal.work()
    assert heading(student.get(second.url)) == "Accepted"


def test_uploading_the_same_script_again_mends_it(portal):
    student = portal.visitor("student", raise_server_exceptions=False)
    first = student.hand_in("copy", RIGHT)
    damage(portal, RIGHT["mapper.py"])
    portal.work()
    page = student.get(first.url)
    assert heading(page) == "System error"
    assert "Our copy of this file is damaged" in page.text
    assert "damaged" in student.get(f"{first.url}/scripts/mapper.py").text
    second = student.hand_in("copy", RIGHT)
    student.post(f"{first.url}/retry")
    portal.work()
    assert [heading(student.get(each.url)) for each in (first, second)] == ["Accepted"] * 2


def test_a_missing_file_is_waited_for(portal, student):
    submission = student.hand_in("copy", RIGHT)
    place = portal.services.blobs.location(digest_of(RIGHT["mapper.py"]))
    away = place.rename(place.with_name("away"))
    portal.work(Lane.SAMPLE)
    assert (portal.run_of(submission).state, portal.run_of(submission).faults) == (
        WorkState.QUEUED,
        1,
    )
    away.rename(place)
    portal.make_due()
    portal.work()
    assert portal.run_of(submission).verdict == "accepted"


def test_a_generated_file_is_made_again(portal, student, tmp_path):
    files = {f"solutions/accepted/reference/{role}": text for role, text in RIGHT.items()}
    tables = f'{COPY_STAGE}[[dataset]]\nname = "made"\ninput = "in.txt"\n'
    make_problem(
        portal,
        "made",
        copy_problem(tmp_path / "other", rows="z\t9\ny\t8\n", files=files, tables=tables),
    )
    portal.work()
    expected = portal.last(ProblemVersion).datasets["made"]["expected"]["blob"]
    portal.services.blobs.location(expected).write_bytes(b"y\t8\n")
    submission = student.hand_in("made", RIGHT)
    portal.work()
    assert portal.run_of(submission).verdict == "accepted"
    assert portal.services.blobs.read(expected) == b"y\t8\nz\t9\n"


def test_a_damaged_data_flow_hides_no_result_and_is_not_taken_over(portal, student):
    first = student.hand_in("copy", RIGHT)
    portal.work()
    portal.services.blobs.location(portal.run_of(first).details).write_bytes(b"{")
    assert heading(student.get(first.url)) == "Accepted"
    second = student.hand_in("copy", RIGHT)
    portal.work()
    assert student.get(f"{second.url}/flow").status_code == 200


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
    make_problem(portal, "other", copy_problem(tmp_path / "other", settings, files=files))
    portal.work()
    portal.services.blobs.location(digest_of(b"stop\n")).unlink()
    page = student.get(portal.course.problem_url("other"))
    assert page.status_code == 200
    assert "stop.txt" in page.text
