"""Access and forms of the routes for administration, and what monitors and browsers fetch."""

from tests.support.access import ADMIN, ANYONE, NOBODY
from tests.support.every_form import scene as steps
from tests.support.every_form.entry import ACCOUNT, BUTTON, PRESSED, QUEUES, Entry, Other

WHO_MAY = [
    (ANYONE, "GET", "", "/healthz"),
    (ADMIN, "GET", "", "/admin/accounts /admin/accounts/{user_id} /admin/audit"),
    (ADMIN, "GET", "", "/admin/accounts/{user_id}/merge"),
    (ADMIN, "GET", "", "/admin/accounts/{user_id}/merge/{other_id} /admin/queues /admin/mail"),
    (ADMIN, "POST", "", "/admin/accounts/{user_id} /admin/accounts/{user_id}/link"),
    (ADMIN, "POST", "", "/admin/accounts/{user_id}/merge/{other_id} /admin/mail/again"),
    (ADMIN, "POST", "", "/admin/mail/now /admin/queues/pause /admin/queues/retry"),
    (ADMIN, "POST", "", "/admin/queues/unpin /admin/queues/clear"),
    (NOBODY, "GET", "", "/metrics /worker/blobs/{digest}"),
    (NOBODY, "HEAD", "", "/worker/blobs/{digest}"),
    (NOBODY, "PUT", "", "/worker/blobs/{digest}"),
]

# fmt: off
FORMS = [
    Entry(ACCOUNT, "admin", ACCOUNT, {"name": "Ada", "is_admin": "on"},
          stale={"is_disabled": "on"}, wrong={"email": "classmate@example.edu"}),
    Entry(ACCOUNT + "/link", "admin", ACCOUNT, **PRESSED, shows_secret=True),
    Entry(ACCOUNT + "/merge/{other_id}", "admin", ACCOUNT + "/merge/{other_id}",
          ids={"other_id": "{newcomer_id}"}, stale=Other(ACCOUNT), wrong=BUTTON),
    Entry("/admin/mail/again", "admin", "/admin/mail", {"only": "{failed_mail_id}"}, **PRESSED,
          prepare=steps.fail_a_mail),
    Entry("/admin/mail/now", "admin", "/admin/mail", **PRESSED, prepare=steps.delay_the_mail),
    Entry(QUEUES + "/pause", "admin", QUEUES, {"action": "pause"}, **PRESSED),
    Entry(QUEUES + "/unpin", "admin", QUEUES, {"version": "{version_id}"}, **PRESSED,
          prepare=steps.strand_a_version),
    Entry(QUEUES + "/retry", "admin", QUEUES, **PRESSED, prepare=steps.fail_a_run),
    Entry(QUEUES + "/clear", "admin", QUEUES, **PRESSED, prepare=steps.fail_a_run),
]
# fmt: on
