"""Who may use the routes for marking by hand and feedback, and how to fill in their forms."""

from core.db.assignments import Assignment
from core.db.grading import Submission
from core.db.marking import Comment, SecondLook
from core.db.people import Membership
from core.db.rubrics import Rubric, RubricPart
from tests.support.access import INSTRUCTORS, OWNER, STAFF
from tests.support.assignments import in_days
from tests.support.every_form.entry import ACTS, ADDS, ANY_INPUT, BUTTON, PRESSED, Entry
from tests.support.factories import make_graded_run, make_submission
from tests.support.marking import ClassToMark
from tests.support.routes import NO_SUCH_ID, A, C
from tests.support.rubrics import make_marking, make_rubric, release

MARKING = A + "/items/{item_id}/marking"
PAPER = MARKING + "/students/{user_id}"
FEEDBACK = A + "/items/{item_id}/feedback"

WHO_MAY = [
    (STAFF, "GET", C, "/marking"),
    (STAFF, "GET", MARKING, ". /comments"),
    (STAFF, "POST", MARKING, "/next"),
    (INSTRUCTORS, "POST", MARKING, "/shares /sections /second-looks"),
    (STAFF, "GET", PAPER, "."),
    (STAFF, "POST", PAPER, ". /take-over /other-work /rubric-items /comments"),
    (STAFF, "POST", PAPER, "/comments/{comment_id} /second-looks/{request_id}"),
    (OWNER, "GET", FEEDBACK, "."),
    (OWNER, "POST", FEEDBACK, ". /withdraw"),
]


def prepare_access(portal, visitors):
    _release_a_marking(portal, portal.assignment().item)
    return {"comment_id": NO_SUCH_ID, "request_id": NO_SUCH_ID}


def _release_a_marking(portal, item):
    if not portal.count(Rubric):
        make_rubric(portal, item)
    make_marking(portal, item, portal.first(Submission, user_id=portal.user_id("student")))
    release(portal, item)


def _add_a_rubric(scene):
    item = scene.assignment.item
    scene.more_ids["instructor_id"] = scene.portal.user_id("instructor")
    return ClassToMark(scene.portal, item, make_rubric(scene.portal, item))


def add_a_rubric(scene):
    _add_a_rubric(scene)


def add_sections(scene):
    add_a_rubric(scene)
    scene.portal.change(Membership, section="A")


def let_another_open_it(scene):
    scene.visitor("root").get(_add_a_rubric(scene).paper_url("student"))


def comment(scene):
    _add_a_rubric(scene).comment(scene.visitor("instructor"), "student", "Why?")
    scene.more_ids["comment_id"] = scene.portal.first(Comment).id


def release_a_marking(scene):
    _release_a_marking(scene.portal, scene.assignment.item)
    scene.more_ids["part_id"] = scene.portal.first(RubricPart).id


def let_other_work_count(scene):
    release_a_marking(scene)
    portal, item = scene.portal, scene.assignment.item
    portal.change(Assignment, counts="last")
    make_graded_run(portal, make_submission(portal, portal.user_id("student"), item))


def ask_for_a_second_look(scene):
    release_a_marking(scene)
    item = scene.assignment.item
    scene.visitor("student").post(f"{item.assignment.url}/items/{item.id}/feedback", reason="Why?")
    scene.more_ids["request_id"] = scene.portal.first(SecondLook).id


# fmt: off
FORMS = [
    Entry(MARKING + "/next", "instructor", MARKING, **PRESSED, prepare=add_a_rubric,
          is_silent="The page that follows is the paper itself."),
    Entry(MARKING + "/shares", "instructor", MARKING, {"marker": "{instructor_id}"},
          prepare=add_a_rubric, wrong=ANY_INPUT,
          stale="It deals out what waits at that moment, and says that it replaces all shares."),
    Entry(MARKING + "/sections", "instructor", MARKING, {"section:A": "{instructor_id}"},
          prepare=add_sections, wrong=ANY_INPUT, stale="test_sharing.py makes it stale."),
    Entry(MARKING + "/second-looks", "instructor", MARKING, {"until": in_days(3)},
          prepare=add_a_rubric, stale={"until": in_days(5)}, wrong={"until": "1999-01-01T00:00"}),
    Entry(PAPER, "instructor", PAPER, {"remark": "Neat"}, prepare=add_a_rubric,
          stale={"remark": "Slow"}, wrong={"adjustment": "much"}),
    Entry(PAPER + "/take-over", "instructor", PAPER, **PRESSED, prepare=let_another_open_it),
    Entry(PAPER + "/other-work", "instructor", PAPER, {"action": "keep"}, **PRESSED,
          prepare=let_other_work_count),
    Entry(PAPER + "/rubric-items", "instructor", PAPER, {"text": "Too slow", "points": "1"},
          prepare=add_a_rubric, stale=ADDS, wrong={"points": "much"}),
    Entry(PAPER + "/comments", "instructor", PAPER + "?file=mapper.py&line=2", {"text": "Why?"},
          prepare=add_a_rubric, stale=ADDS, wrong={"lines": "999"}),
    Entry(PAPER + "/comments/{comment_id}", "instructor", PAPER, {"text": "How?"},
          prepare=comment, stale={"text": "When?"}, wrong={"text": " "}),
    Entry(PAPER + "/second-looks/{request_id}", "instructor", PAPER, {"answer": "It stays."},
          prepare=ask_for_a_second_look, stale=ACTS, wrong={"answer": " "}),
    Entry(FEEDBACK, "student", FEEDBACK, {"reason": "It has one.", "part": "{part_id}"},
          prepare=release_a_marking, stale=ADDS, wrong={"reason": " "}),
    Entry(FEEDBACK + "/withdraw", "student", FEEDBACK, {"request": "{request_id}"},
          prepare=ask_for_a_second_look, stale=ACTS, wrong=BUTTON),
]
# fmt: on
