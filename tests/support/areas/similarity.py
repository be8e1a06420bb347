"""Who may use the routes for similarity, and how to fill in their forms."""

from tests.support.access import INSTRUCTORS
from tests.support.every_form.entry import ADDS, BUTTON, PAIR, PRESSED, Entry, Other
from tests.support.every_form.scene import SCRIPTS
from tests.support.routes import C, R

WHO_MAY = [
    (INSTRUCTORS, "GET", C, "/similarity"),
    (INSTRUCTORS, "GET", R, ". /pairs/{pair_id} /pairs/{pair_id}/case.html"),
    (INSTRUCTORS, "POST", R, ". /archives /archives/{archive_id}/remove /pairs/{pair_id}"),
    (INSTRUCTORS, "POST", R, "/pairs/{pair_id}/penalty /penalties/{user_id}/undo"),
    (INSTRUCTORS, "POST", R, "/pairs/{pair_id}/penalties/{user_id}"),
]

# fmt: off
FORMS = [
    Entry(R, "instructor", R, **PRESSED),
    Entry(R + "/archives", "instructor", R, {"title": "Given", "is_starter": "on"}, files=SCRIPTS,
          stale=ADDS, wrong={"title": "Last year"}),
    Entry(R + "/archives/{archive_id}/remove", "instructor", R, wrong=BUTTON,
          stale="An archive cannot be edited."),
    Entry(PAIR, "instructor", PAIR, {"note": "Mine", "ruling": "confirmed"},
          stale={"note": "Theirs", "ruling": "confirmed"}, wrong={"note": "Long\r\n" * 2000}),
    Entry(PAIR + "/penalty", "instructor", PAIR, {"percent": "10", "user:{user_id}": "on"},
          stale=ADDS, wrong={"percent": "200"}),
    Entry(PAIR + "/penalties/{user_id}", "instructor", PAIR, {"percent": "40"},
          ids={"user_id": "{classmate_id}"}, stale={"percent": "60"}, wrong={"percent": "200"}),
    Entry(R + "/penalties/{user_id}/undo", "instructor", R, ids={"user_id": "{classmate_id}"},
          stale=Other(PAIR + "/penalties/{user_id}"), wrong=BUTTON),
]
# fmt: on
