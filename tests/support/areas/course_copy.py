"""Who may copy a course, and how to fill in the form."""

from tests.support.access import ADMIN
from tests.support.every_form.entry import BUTTON, Entry, Other
from tests.support.routes import A, C

WHO_MAY = [(ADMIN, "GET", C, "/copy"), (ADMIN, "POST", C, "/copy")]

_CHOICES = "title=Next&time_zone=UTC&old_start=2020-01-01&new_start=2090-01-01&preview=on"

# fmt: off
FORMS = [
    Entry(C + "/copy", "admin", f"{C}/copy?{_CHOICES}",
          stale=Other(A + "/edit", {"title": "Renamed"}), wrong=BUTTON),
]
# fmt: on
