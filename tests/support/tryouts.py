"""Uses the page on which a submission's code is edited and tried."""

from core.db.work import Lane
from tests.support.forms import PageForm
from tests.support.pages import soup


def editor(visitor, submission, action="edit"):
    """The page's form, as one of its two buttons sends it: "edit" or "tryouts"."""
    return PageForm(visitor, f"{submission.url}/edit", f"{submission.url}/{action}")


def start_tryout(visitor, submission, typed=()):
    return editor(visitor, submission, "tryouts").send(typed)


def tried(visitor, submission, typed=()):
    """Runs a tryout to its end, and returns the page that shows its answer."""
    waiting = start_tryout(visitor, submission, typed)
    assert waiting.status_code == 200, waiting.text
    visitor.database.work(Lane.TRYOUT)
    return visitor.get(str(waiting.url))


def answer_text(page):
    return " ".join(soup(page).select_one("#tryout").get_text().split())


def output_of(page):
    """The rows of a tryout's output, as the page draws them."""
    return soup(page).select_one("#tryout .rows").get_text().splitlines()


def boxes(page):
    """The text of each box, by its field's name."""
    found = soup(page).select("textarea")
    return {each["name"]: each.get_text().removeprefix("\n") for each in found}
