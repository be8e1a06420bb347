"""The preview page: correcting how a file is read, and importing only what was shown."""

import re
from datetime import timedelta

import pytest

from core.db.base import now
from tests.support.marks import exported
from tests.support.refusals import refusal
from tests.support.rosters import import_roster

POLISH = "Name,ID\nŁucja,1\n".encode("cp1250")


def upload(instructor, content):
    return instructor.post(f"{instructor.course.url}/roster/preview", {"file": ("r.csv", content)})


def hidden(page):
    return dict(re.findall(r'name="(blob|proof)" value="(\w+)"', page.text))


def class_list(instructor):
    return {row["Name"]: row["ID"] for row in exported(instructor)}


def test_another_encoding_is_chosen_without_uploading_again(portal, instructor):
    first = upload(instructor, POLISH)
    assert "It was read as windows-1252" in first.text
    wrong = instructor.post(
        f"{portal.course.url}/roster/preview", **hidden(first), encoding="utf-8"
    )
    assert "cannot be read as utf-8" in refusal(wrong)
    second = instructor.post(
        f"{portal.course.url}/roster/preview", **hidden(wrong), encoding="windows-1250"
    )
    instructor.post(f"{portal.course.url}/roster", **hidden(second), encoding="windows-1250")
    assert class_list(instructor)["Łucja"] == "1"


def test_a_choice_that_was_not_previewed_is_shown_before_it_is_imported(portal, instructor):
    again = instructor.post(
        f"{portal.course.url}/roster", **hidden(upload(instructor, POLISH)), encoding="windows-1250"
    )
    assert again.status_code == 409
    assert "Łucja" in again.text
    assert "1" not in class_list(instructor).values()
    instructor.post(f"{portal.course.url}/roster", **hidden(again), encoding="windows-1250")
    assert "Łucja" in class_list(instructor)


def test_somebody_who_joined_after_the_preview_is_not_dropped_unseen(portal, instructor):
    page = upload(instructor, b"Name,ID\nAnn,1\n")
    import_roster(instructor, "Name,ID\nLate,2\n")
    assert (
        instructor.post(f"{portal.course.url}/roster", **hidden(page), drop="on").status_code == 409
    )
    assert "Late" in class_list(instructor)


@pytest.mark.parametrize("cause", ["time", "deleted file", "another file", "another course"])
def test_an_expired_preview_says_so(cause, portal, monkeypatch):
    admin = portal.visitor("admin")
    fields = hidden(upload(admin, POLISH))
    path = f"{portal.course.url}/roster"
    if cause == "time":
        monkeypatch.setattr("portal.roster.importing.proof.now", lambda: now() + timedelta(hours=1))
    elif cause == "deleted file":
        portal.services.blobs.path(fields["blob"]).unlink()
    elif cause == "another file":
        fields["blob"] = portal.services.blobs.put(b"Name,ID\nSecret,1\n")
    else:
        path = f"{portal.other_course.url}/roster"
    for address in (path, f"{path}/preview"):
        page = admin.post(address, **fields)
        assert page.status_code == 409
        assert "Upload the file again" in page.text


def test_a_refused_file_is_not_stored(portal, instructor):
    before = set(portal.services.blobs.digests())
    assert "never closed" in refusal(upload(instructor, b'Name,ID\n"Ann,1\nBo,2\n'))
    assert set(portal.services.blobs.digests()) == before


def test_an_unreadable_row_drops_nobody_but_a_withdrawal_does(instructor):
    import_roster(instructor, "Name,ID\nAnn Ash,21001\nBo,123456789012345678\nCy,21003\n")
    rows = "Ash, Ann,21001,Enrolled\nBo,1.23457E+17,Enrolled\nCy,21003,Withdrawn\n"
    import_roster(instructor, f"Name,ID,Status\n{rows}", drop="on")
    assert sorted(class_list(instructor)) == ["Ann Ash", "Bo"]


def test_a_student_known_by_login_gets_their_id_and_no_second_account(instructor):
    import_roster(instructor, "Name,Username\nAnn Ash,ann\n")
    assert import_roster(instructor, "Name,Username,UIN\nAnn Ash,ann,65001\n")[:2] == ("0", "1")
    assert class_list(instructor)["Ann Ash"] == "65001"
