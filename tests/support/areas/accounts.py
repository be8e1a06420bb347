"""Access and forms of the routes for signing in, and one's own account."""

from portal.accounts import client_wheel
from tests.support.access import ANYONE, SIGNED_IN
from tests.support.every_form import scene as steps
from tests.support.every_form.entry import ADDS, ANY_INPUT, LOGIN, NEW_COOKIE, OWN, PRESSED, Entry
from tests.support.every_form.scene import OTHER_PASSWORD
from tests.support.visitor import PASSWORD

WHO_MAY = [
    (ANYONE, "GET", "", "/sign-in /forgot /welcome/{token} /client/{wheel}"),
    (ANYONE, "POST", "", "/sign-in /forgot /welcome/{token} /resume /sign-out"),
    (SIGNED_IN, "GET", "", "/account"),
    (SIGNED_IN, "POST", "", "/account/password /account/unlock /account/mail /account/tokens"),
    (SIGNED_IN, "POST", "", "/account/tokens/{token_id}/revoke"),
]


def prepare_access(portal, visitors):
    return {"wheel": client_wheel.file_name()}


# fmt: off
FORMS = [
    Entry("/sign-in", None, "/sign-in", LOGIN, stale=OWN, wrong={"password": "a wrong guess"},
          is_silent="The header names who is signed in.", is_repeatable=NEW_COOKIE),
    Entry("/resume", "student", None, LOGIN, stale=OWN, wrong={"password": "a wrong guess"},
          prepare=steps.end_a_session, is_repeatable=NEW_COOKIE),
    Entry("/sign-out", "student", "/account", **PRESSED,
          is_silent="The sign-in page follows.", is_repeatable="There is no session left to end."),
    Entry("/forgot", None, "/forgot", {"email": "student@example.edu"}, stale=ADDS,
          wrong="It answers alike for every address, so as not to show which have accounts."),
    Entry("/welcome/{token}", None, None, {"password": OTHER_PASSWORD}, stale="A link works once.",
          wrong={"password": "brief"}, prepare=steps.hand_out_a_link),
    Entry("/account/mail", "student", "/account", {"wants_mail": "on"}, stale=OWN, wrong=ANY_INPUT),
    Entry("/account/password", "student", "/account",
          {"current": PASSWORD, "password": OTHER_PASSWORD},
          stale="It asks for the current password.", wrong={"current": "a wrong guess"}),
    Entry("/account/unlock", None, "/account", {"password": OTHER_PASSWORD}, stale=OWN,
          wrong={"password": "a wrong guess"}, prepare=steps.set_two_course_passwords),
    Entry("/account/tokens", "student", "/account", {"name": "Desktop"}, stale=ADDS,
          wrong={"name": "n" * 300}, shows_secret=True),
    Entry("/account/tokens/{token_id}/revoke", "student", "/account", **PRESSED),
]
# fmt: on
