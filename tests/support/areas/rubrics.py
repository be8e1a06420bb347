"""Who may use the routes for rubrics and their release, and how to fill in their forms."""

from tests.support.access import INSTRUCTORS, STAFF
from tests.support.every_form.entry import ACTS, ANY_INPUT, Entry
from tests.support.factories import make_assignment, make_item
from tests.support.routes import A
from tests.support.rubrics import make_rubric

ITEM = A + "/items/{item_id}"

WHO_MAY = [
    (STAFF, "GET", ITEM, "/rubric"),
    (INSTRUCTORS, "GET", ITEM, "/release"),
    (INSTRUCTORS, "POST", ITEM, "/rubric /rubric/copy /release"),
]


def write_a_rubric(scene):
    make_rubric(scene.portal, scene.assignment.item)


def write_one_elsewhere(scene):
    make_rubric(scene.portal, make_item(scene.portal, make_assignment(scene.portal, "A2")))


# fmt: off
FORMS = [
    Entry(ITEM + "/rubric", "instructor", ITEM + "/rubric",
          {"more:new": "-1 No combiner", "title:new": "Tests", "out_of:new": "2"},
          prepare=write_a_rubric, wrong={"out_of:new": "lots"},
          stale="Its fields are named by ids. tests/portal/rubrics/test_editor.py makes it stale."),
    Entry(ITEM + "/rubric/copy", "instructor", ITEM + "/rubric", prepare=write_one_elsewhere,
          stale="It is refused where there is a rubric already.", wrong=ANY_INPUT),
    Entry(ITEM + "/release", "instructor", ITEM + "/release", {"action": "release"},
          prepare=write_a_rubric, stale=ACTS, wrong=ANY_INPUT),
]
# fmt: on
