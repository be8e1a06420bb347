"""The words in which `tests/support/areas` says how to fill in a form."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field

from tests.support.authoring import PACKAGE
from tests.support.routes import STUDENT, A, C, P, R
from tests.support.visitor import PASSWORD
from tests.support.zips import zipped


@dataclass(frozen=True)
class Other:
    """Another form, which somebody else sends while the form under test is open."""

    route: str
    typed: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Entry:
    """How to fill in one form. A name in braces stands for one of the scene's ids.

    Where a field may be text, the text says why that property does not apply to the form.
    """

    route: str
    who: str | None
    page: str | None
    """Its address, or None if `prepare` returns it."""
    typed: dict = field(default_factory=dict)
    _: KW_ONLY
    stale: dict | Other | str
    """What somebody else types into the same form meanwhile, or does elsewhere."""
    wrong: dict | str
    """Typed over `typed`, it gets the form refused. Every form is refused for its token too."""
    files: list = field(default_factory=list)
    having: str | None = None
    """Picks the form among several of one action."""
    ids: dict = field(default_factory=dict)
    """Values for names in the route and the page, in place of the scene's own."""
    prepare: Callable | None = None
    is_silent: str = ""
    """Why a success needs no message."""
    is_repeatable: str = ""
    """Why a second click may run again."""
    shows_secret: bool = False


ADDS = "It adds something, and overwrites nothing."
ACTS = "It starts or ends something, and the button says which, so it writes back no old value."
OWN = "Nobody but its sender can change this."
BUTTON = "It is a button, with nothing to type."
ANY_INPUT = "All that it offers is valid."
SHOWS_RESULT = "The page that follows is the submission itself."
NEW_COOKIE = "Each click needs its own cookie, and a second session does no harm."

PRESSED = {"stale": ACTS, "wrong": BUTTON}
E, PEOPLE, TEAM, PAIR = P + "/edit", C + "/people", A + "/teams/{team_id}", R + "/pairs/{pair_id}"
ACCOUNT, QUEUES = "/admin/accounts/{user_id}", "/admin/queues"
OWN_WORK = STUDENT + "/assignments/{assignment_id}"
LOGIN = {"email": "student@example.edu", "password": PASSWORD}
DATA = [("file", ("words.txt", b"a\n"))]
ZIP = [("file", ("problem.zip", zipped(PACKAGE)))]
ONLY_A_FILE = (
    "Only its file can be wrong, and the refusal for the token shows what happens to that."
)
SLOW = {"name": "slow", "verdict": "time_limit"}
BLANK_TITLE = {"title": " "}
