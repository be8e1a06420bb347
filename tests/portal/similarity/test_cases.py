"""A decision and a penalty stay with the people and the work that they are about."""

import html
import re

from sqlalchemy import select, update

from core.course.credits import give_submissions
from core.db.grading import Credit, Submission
from core.db.similarity import Archive, Decision, Penalty, SimilarPair
from core.db.similarity_merge import move_person
from portal.web.hidden_fields import STAMP
from tests.support.assignments import assign
from tests.support.factories import make_student
from tests.support.marks import marks
from tests.support.pages import is_preview, previewed
from tests.support.refusals import refusal
from tests.support.scripts import ODD, RIGHT
from tests.support.similarity import compared, first_pair, latest_pair
from tests.support.teams import put_in_team
from tests.support.zips import zipped

NEARLY_ODD = {name: text.replace(b"999", b"998") for name, text in ODD.items()}


def submit(portal, *logins, scripts=ODD):
    for login in logins:
        portal.visitor(login).submit("copy", scripts)


def add_archive(instructor, assignment, title, files, **more):
    upload = [("files", ("old.zip", zipped(files)))]
    return instructor.post(
        f"{assignment.item.similarity_url}/archives", files=upload, title=title, **more
    )


def in_folder(folder, scripts):
    return {f"{folder}/{name}": text for name, text in scripts.items()}


def listed_pairs(page):
    """The address of each pair on a report's page, by its title."""
    return {title: url for url, title in re.findall(r'<th .*?><a href="(.*?)">(.*?)</a>', page)}


def penalise(instructor, pair, user_id, percent):
    return instructor.post(f"{pair}/penalty", percent=percent, **{f"user:{user_id}": "on"})


def confirmed_pair(portal, instructor, **terms):
    assignment = assign(instructor, **terms)
    submit(portal, "student", "classmate")
    compared(portal, instructor, assignment)
    instructor.post(first_pair(portal, assignment), ruling="confirmed", note="the same typo")
    return assignment


def test_each_penalty_stays_in_its_case_and_the_largest_counts(either_portal):
    portal = either_portal
    instructor = either_portal.visitor("instructor")
    make_student(portal, "third")
    assignment = assign(instructor)
    submit(portal, "student", "classmate", "third")
    pairs = listed_pairs(compared(portal, instructor, assignment))
    one = pairs["student and classmate"]
    other = pairs["student and third"]
    for pair in (one, other):
        instructor.post(pair, ruling="confirmed", note="copied")
    penalise(instructor, one, portal.user_id("student"), "37")
    for end in ("", "/case.html"):
        assert re.search(r"37% off|penalty of 37%", instructor.get(one + end).text)
        assert not re.search(r"37% off|penalty of 37%", instructor.get(other + end).text)

    assert "No mark moved" in penalise(instructor, other, portal.user_id("student"), "10").text
    assert marks(instructor)["student"] == "6.3"
    assert "First undo the penalty" in refusal(instructor.post(other, ruling="dismissed"))
    instructor.post(
        f"{assignment.item.similarity_url}/penalties/{portal.user_id('student')}/undo",
        case=portal.first(Decision).id,
    )
    assert marks(instructor)["student"] == "9"
    assert instructor.post(one, ruling="dismissed").status_code == 200


def test_setting_changing_and_undoing_a_penalty_each_wait_for_a_yes(portal, instructor):
    assignment = confirmed_pair(portal, instructor)
    steps = [
        (
            f"{first_pair(portal, assignment)}/penalty",
            {"percent": "50", f"user:{portal.user_id('classmate')}": "on"},
            "10",
            "5",
        ),
        (
            f"{first_pair(portal, assignment)}/penalties/{portal.user_id('classmate')}",
            {"percent": "20"},
            "5",
            "8",
        ),
        (
            f"{assignment.item.similarity_url}/penalties/{portal.user_id('classmate')}/undo",
            {"case": portal.first(Decision).id},
            "8",
            "10",
        ),
    ]
    for path, fields, before, after in steps:
        preview = instructor.propose(path, **fields)
        assert previewed(preview) == [("classmate", "A1, copy", before, after)]
        assert marks(instructor)["classmate"] == before
        assert not is_preview(instructor.confirm(preview))
        assert marks(instructor)["classmate"] == after


def test_only_a_change_made_with_a_penalty_in_view_replaces_it(portal, instructor):
    assignment = confirmed_pair(portal, instructor)
    penalise(instructor, first_pair(portal, assignment), portal.user_id("classmate"), "50")
    again = penalise(instructor, first_pair(portal, assignment), portal.user_id("classmate"), "10")
    assert "has a penalty of 50% in this case already" in refusal(again)
    change = f"{first_pair(portal, assignment)}/penalties/{portal.user_id('classmate')}"
    form = instructor.get(first_pair(portal, assignment)).text.partition(f'action="{change}"')[2]
    stamp = html.unescape(re.search(rf'name="{STAMP}" value="(.*?)"', form)[1])
    instructor.post(change, percent="30")
    assert instructor.post(change, percent="10", **{STAMP: stamp}).status_code == 409
    assert marks(instructor)["classmate"] == "7"


def test_a_penalty_of_no_known_case_counts_and_is_printed_in_none(portal, instructor):
    assignment = confirmed_pair(portal, instructor)
    with portal.services.session.begin() as db:
        db.add(Penalty(item_id=assignment.item.id, user_id=portal.user_id("classmate"), percent=40))
    assert marks(instructor)["classmate"] == "6"
    assert "in no known case" in instructor.get(assignment.item.similarity_url).text
    assert (
        "penalty of 40%" not in instructor.get(f"{first_pair(portal, assignment)}/case.html").text
    )
    assert "First undo the penalty" in refusal(
        instructor.post(first_pair(portal, assignment), ruling="dismissed")
    )
    instructor.post(
        f"{assignment.item.similarity_url}/penalties/{portal.user_id('classmate')}/undo"
    )
    assert marks(instructor)["classmate"] == "10"


def test_a_superseded_pair_says_so_and_cannot_be_acted_on(portal, instructor):
    assignment = confirmed_pair(portal, instructor)
    compared(portal, instructor, assignment)
    page = instructor.get(first_pair(portal, assignment)).text
    assert "superseded" in page
    assert f'{latest_pair(portal, assignment)}"><u>Open it in the current report' in page
    assert "Apply the penalty" not in page
    assert (
        penalise(
            instructor, first_pair(portal, assignment), portal.user_id("classmate"), "50"
        ).status_code
        == 409
    )
    assert (
        instructor.post(
            first_pair(portal, assignment), ruling="confirmed", note="again"
        ).status_code
        == 409
    )
    assert instructor.get(f"{first_pair(portal, assignment)}/case.html").status_code == 409
    assert marks(instructor)["classmate"] == "10"


def test_a_penalty_keeps_its_evidence_when_a_later_report_drops_the_pair(portal, instructor):
    assignment = confirmed_pair(portal, instructor)
    penalise(instructor, first_pair(portal, assignment), portal.user_id("classmate"), "50")
    add_archive(instructor, assignment, "Given", ODD, is_starter="on")
    assert "Decided on an earlier report" in compared(portal, instructor, assignment)
    exported = instructor.get(f"{first_pair(portal, assignment)}/case.html").text
    assert "has superseded it, and does not have this pair" in exported
    instructor.post(
        f"{assignment.item.similarity_url}/penalties/{portal.user_id('classmate')}/undo",
        case=portal.first(Decision).id,
    )
    assert (
        "Dismissed the case"
        in instructor.post(first_pair(portal, assignment), ruling="dismissed").text
    )


def test_a_decision_follows_its_author_into_a_team(either_portal):
    portal = either_portal
    instructor = either_portal.visitor("instructor")
    third = make_student(portal, "third").id
    assignment = confirmed_pair(portal, instructor, team_size="2")
    penalise(instructor, first_pair(portal, assignment), portal.user_id("student"), "50")
    put_in_team(instructor, assignment, "Owls", "student", "third")
    submit(portal, "third")
    page = compared(portal, instructor, assignment)
    assert "1 pair flagged, 0 to review" in page
    (pair,) = listed_pairs(page).values()
    shown = instructor.get(pair).text
    assert "student has 50% off" in shown
    assert "third (third@example.edu), who has matching work but was not part of" in shown
    penalise(instructor, pair, third, "20")
    assert marks(instructor) == {"student": "5", "classmate": "10", "third": "8"}


def test_a_confirmation_does_not_pass_to_a_teams_new_members(portal, instructor):
    make_student(portal, "third")
    assignment = assign(instructor, team_size="2")
    put_in_team(instructor, assignment, "Owls", "student")
    submit(portal, "student", scripts=NEARLY_ODD)
    submit(portal, "classmate")
    compared(portal, instructor, assignment)
    instructor.post(first_pair(portal, assignment), ruling="confirmed", note="copied")
    put_in_team(instructor, assignment, "Owls", "third")
    submit(portal, "third")
    assert "1 pair flagged, 1 to review" in compared(portal, instructor, assignment)
    assert "Not decided" in instructor.get(latest_pair(portal, assignment)).text


def test_a_decision_follows_a_sources_content_and_not_its_title(portal, instructor):
    assignment = assign(instructor)
    submit(portal, "student")
    add_archive(instructor, assignment, "Old", in_folder("ana", ODD))
    compared(portal, instructor, assignment)
    instructor.post(first_pair(portal, assignment), ruling="confirmed", note="copied")
    for title, scripts, to_review in (("2025", ODD, 0), ("Old", NEARLY_ODD, 1)):
        instructor.post(
            f"{assignment.item.similarity_url}/archives/{portal.first(Archive).id}/remove"
        )
        add_archive(instructor, assignment, title, in_folder("ana", scripts))
        assert f"1 pair flagged, {to_review} to review" in compared(portal, instructor, assignment)


def test_reopening_keeps_the_note(portal, instructor):
    assignment = confirmed_pair(portal, instructor)
    page = instructor.post(first_pair(portal, assignment), ruling="undecided").text
    assert "Not decided" in page
    assert "the same typo</textarea>" in page
    assert "1 to review" in instructor.get(assignment.item.similarity_url).text


def test_namesakes_are_told_apart(portal, instructor):
    make_student(portal, "wz1", "Wei Zhang")
    make_student(portal, "wz2", "Wei Zhang")
    assignment = assign(instructor)
    submit(portal, "wz1", "wz2")
    title = "Wei Zhang (wz1@example.edu) and Wei Zhang (wz2@example.edu)"
    assert list(listed_pairs(compared(portal, instructor, assignment))) == [title]
    assert (
        "Wei Zhang (wz1@example.edu) was earlier"
        in instructor.get(first_pair(portal, assignment)).text
    )


def test_a_title_in_use_deletes_nothing(portal, instructor):
    assignment = assign(instructor)
    add_archive(instructor, assignment, "Given", {"mapper.py": b"1"}, is_starter="on")
    refused = add_archive(instructor, assignment, "given", {"reducer.py": b"2"})
    assert refused.status_code == 422
    assert "“Given” is in use" in refused.text
    with portal.services.session() as db:
        assert db.execute(select(Archive.title, Archive.is_starter)).all() == [("Given", True)]


def test_last_years_download_is_read_by_student_whatever_the_slugs_were(portal, instructor):
    assignment = assign(instructor)
    submit(portal, "student")
    other_problem = {"mapper.py": b"import math\nprint(math.tau ** len(input().split('|')))"}
    download = in_folder("echo/Ana_7-31", ODD) | in_folder("echo/Ben_8-32", RIGHT)
    download |= in_folder("circles/Ana_7-31", other_problem)
    add_archive(instructor, assignment, "2025", download)
    page = compared(portal, instructor, assignment)
    assert "1 pair flagged" in page
    shown = instructor.get(listed_pairs(page)["2025/Ana_7-31 and student"]).text
    assert "echo/mapper.py" in shown
    assert "circles" not in shown


def test_former_teammates_are_not_paired_over_their_shared_work(portal, instructor):
    assignment = assign(instructor, team_size="2")
    put_in_team(instructor, assignment, "Owls", "student", "classmate")
    submit(portal, "student")
    put_in_team(instructor, assignment, "Larks", "classmate")
    submit(portal, "student", "classmate")
    page = compared(portal, instructor, assignment)
    assert "No two authors are at all close" in page
    assert "the very same files" not in page


def test_a_move_does_not_hide_a_copy_made_before_it(portal, instructor):
    make_student(portal, "third")
    assignment = assign(instructor, team_size="2")
    put_in_team(instructor, assignment, "Owls", "student", "third")
    put_in_team(instructor, assignment, "Larks", "classmate")
    submit(portal, "student", "classmate")
    put_in_team(instructor, assignment, "Larks", "third")
    submit(portal, "third")
    assert "1 pair flagged" in compared(portal, instructor, assignment)
    with portal.services.session() as db:
        pair = db.scalar(select(SimilarPair.pair))
    classmate_id = portal.user_id("classmate")
    (copy,) = portal.submissions(user_id=classmate_id)
    assert (pair["b"]["attempt"], pair["b"]["people"]) == (copy.id, [classmate_id])


def test_what_teammates_sent_before_their_team_was_entered_is_not_paired(portal, instructor):
    assignment = assign(instructor, team_size="2")
    submit(portal, "student", "classmate")
    put_in_team(instructor, assignment, "Owls", "student", "classmate")
    assert "0 pairs flagged" in compared(portal, instructor, assignment)


def test_work_that_staff_have_shared_out_is_not_paired(portal, instructor):
    assignment = assign(instructor, team_size="2")
    submit(portal, "student", "classmate")
    with portal.services.session.begin() as db:
        give_submissions(
            db, portal.user_id("classmate"), Submission.user_id == portal.user_id("student")
        )
    assert "0 pairs flagged" in compared(portal, instructor, assignment)


def test_a_case_follows_a_merged_account(portal, instructor):
    kept = make_student(portal, "kept").id
    assignment = confirmed_pair(portal, instructor)
    penalise(instructor, first_pair(portal, assignment), portal.user_id("classmate"), "50")
    with portal.services.session.begin() as db:
        move_person(db, portal.user_id("classmate"), kept)
        db.execute(
            update(Submission).filter_by(user_id=portal.user_id("classmate")).values(user_id=kept)
        )
        db.execute(
            update(Credit).filter_by(user_id=portal.user_id("classmate")).values(user_id=kept)
        )
    assert "student and kept" in instructor.get(first_pair(portal, assignment)).text
    assert "1 pair flagged, 0 to review" in compared(portal, instructor, assignment)
    assert "kept has 50% off" in instructor.get(latest_pair(portal, assignment)).text


def test_two_accounts_of_one_person_are_no_pair_once_merged(portal, instructor):
    assignment = confirmed_pair(portal, instructor)
    compared(portal, instructor, assignment)
    with portal.services.session.begin() as db:
        move_person(db, portal.user_id("classmate"), portal.user_id("student"))
    assert "0 pairs flagged" in instructor.get(assignment.item.similarity_url).text
    assert "student and their other account" in instructor.get(first_pair(portal, assignment)).text
