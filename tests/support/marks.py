"""More students, further versions of the problem `copy`, and marks as pages show them."""

from sqlalchemy import update

from core.db.grading import CourseProblem, ProblemVersion
from core.db.people import CourseRole, Membership, User
from core.db.work import Lane
from tests.support.course import RIGHT
from tests.support.forms import soup
from tests.support.portal import password_hash
from tests.support.problems import COPY_STAGE

EDITOR = "/courses/1/problems/copy/edit"
SAMPLE_ROWS, HIDDEN_ROWS = "a\t1\nb\t2\n", "MARKER\n"


def add_students(portal, *names):
    """Enrols them in the first course, and returns the id of each by name."""
    with portal.services.session.begin() as db:
        users = [
            User(name=name, email=f"{name}@example.edu", password_hash=password_hash())
            for name in names
        ]
        db.add_all(Membership(course_id=1, user=user, role=CourseRole.STUDENT) for user in users)
    return {user.name: user.id for user in users}


def redraft(portal, datasets, settings="", files=()):
    """Makes a draft with these rows, by dataset. Only the first dataset is visible."""
    manifest, contents = f'title = "Copy"\n{settings}\n{COPY_STAGE}', dict(files)
    for place, (name, rows) in enumerate(datasets.items()):
        manifest += f'[[dataset]]\nname = "{name}"\ninput = "{name}.txt"\nexpected = "{name}.txt"\n'
        manifest += "visible = true\n" if place == 0 else ""
        contents[f"{name}.txt"] = rows.encode()
    contents["problem.toml"] = manifest.encode()
    contents |= {f"solutions/accepted/reference/{role}": text for role, text in RIGHT.items()}
    draft = {path: portal.services.blobs.put(content) for path, content in contents.items()}
    with portal.services.session.begin() as db:
        db.execute(update(CourseProblem).filter_by(slug="copy").values(draft=draft))


def verify_and_publish(portal, instructor):
    """Presses that button, and lets a worker take the draft as sound without running it."""
    response = instructor.propose(f"{EDITOR}/verify", action="publish")
    assert response.status_code == 200, response.text
    with portal.services.session.begin() as db:
        db.execute(update(ProblemVersion).values(is_bundled=True))
    portal.work(Lane.PUBLISHING)


def own_marks(response):
    """A student's own marks on a page, such as "8 of 10"."""
    return [each.get_text() for each in soup(response).select(".own-mark")]


def statuses(response):
    """The verdicts that a page lists."""
    return [each.get_text().strip() for each in soup(response).select("main .status")]
