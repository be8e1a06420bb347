"""Every page, by who sees it. A stop is an address, or a function that sends a form as them."""

import tempfile
from pathlib import Path

import httpx2
from sqlalchemy import delete
from typer.testing import CliRunner

from core.db.people import BrowserSession
from core.db.similarity import Decision
from core.db.written_reports import WrittenReport
from mapgrade.cli import app_for
from tests.support.accounts import link_in
from tests.support.assignments import in_days
from tests.support.dropped.folders import BASIC
from tests.support.dropped.pieces import SCRIPTS, as_bytes
from tests.support.every_form.entry import ZIP
from tests.support.forms import PageForm
from tests.support.java_uploads import main_class
from tests.support.problems import write_files
from tests.support.rubrics import item_url
from tests.support.scripts import DISTINCT, ODD, RIGHT, UNCLEAR, WRONG
from tests.support.tryouts import tried
from tests.support.written_reports import send_report, small_pdf

_ROSTER = b"Name,Email,ID\nEve Low,eve@example.edu,77\nBo Xu,s2@example.edu,S2\n,,78\n"
_EDITOR_TABS = ("statement", "stages", "criteria", "rules", "datasets", "solutions", "files")
REFUSED = {"sign-in-refused": 401, "not-found": 404, "session-ended": 401, "refusal": 422}
"""The status of each stop whose status is not 200."""


def answers_at_every_stop(toured):
    """Goes to each stop in turn, and returns the answers by login and by the stop's name."""
    answers = {}
    for who, stops_of in (
        (None, visitors_stops),
        ("student", students_stops),
        ("instructor", instructors_stops),
        ("admin", admins_stops),
    ):
        visitor = toured.portal.visitor(who)
        answers[who] = {
            name: stop(visitor) if callable(stop) else visitor.get(stop)
            for name, stop in stops_of(toured).items()
        }
    return answers


def visitors_stops(toured):
    """The pages of somebody who is not signed in."""
    portal = toured.portal
    link = portal.visitor("admin").post(f"/admin/accounts/{toured.idle_student_id}/link")
    return {
        "sign-in": "/sign-in",
        "sign-in-refused": lambda me: me.post("/sign-in", email="x@example.edu", password="wrong"),
        "forgot": "/forgot",
        "welcome": link_in(link),
        "help": "/help",
        "help-page": "/help/students",
    }


def students_stops(toured):
    portal, course, wrong = toured.portal, toured.portal.course, toured.results["wrong-answer"]
    two_mains = {"One.java": main_class("One"), "Two.java": main_class("Two")}
    one_file_twice = dict.fromkeys(RIGHT, RIGHT["mapper.py"])
    return {
        "courses": "/courses",
        "course": course.url,
        "assignment": toured.warm_up.url,
        "assignment-without-team": toured.joins.url,
        "assignment-with-team": toured.project.url,
        "problem": course.problem_url("word-count"),
        "problem-in-java": course.problem_url("movielens-top-ten-java"),
        "history": f"{course.url}/submissions",
        **{f"result-{name}": each.url for name, each in toured.results.items()},
        "flow": f"{wrong.url}/flow?key=the",
        "edit-code": f"{wrong.url}/edit",
        "tryout": lambda me: tried(me, wrong),
        "result-queued": lambda me: me.submit("copy", DISTINCT),
        "feedback": item_url(toured.warm_up.item, "feedback"),
        "report": f"/reports/{portal.first(WrittenReport).id}",
        "late-report": lambda me: send_report(me, toured.labs.item, small_pdf(), "report.pdf"),
        "roles": lambda me: me.submit("word-count", UNCLEAR),
        "main-class": lambda me: me.submit("movielens-favourites-java", two_mains),
        "warning": lambda me: _upload(me, course.problem_url("word-count"), one_file_twice),
        "account": "/account",
        "not-found": lambda me: me.get("/absent"),
        "session-ended": lambda _: _send_after_the_session_has_ended(portal),
    }


def instructors_stops(toured):
    return _running_a_course(toured) | _marking(toured) | _setting_problems(toured)


def _running_a_course(toured):
    portal, course, item = toured.portal, toured.portal.course, toured.warm_up.item
    student_id = portal.user_id("student")
    pair = f"{item.similarity_url}/pairs/{portal.first(Decision).pair_id}"
    editing = toured.labs.edit_url
    to_regrade = portal.submissions(item_id=toured.joins.item.id)[0]
    return {
        "course": course.url,
        "assignment": toured.warm_up.url,
        "new-assignment": f"{course.url}/new-assignment",
        "edit-assignment": toured.project.edit_url,
        "refusal": lambda me: PageForm(me, editing, editing).send({"late_percent": "200"}),
        "preview": lambda me: PageForm(me, editing, editing).send({"due_at": in_days(-2)}),
        "delete-assignment": f"{portal.assignment(title='Not begun').url}/delete",
        "history": f"{course.url}/submissions?item={item.id}",
        "result": toured.results["wrong-answer"].url,
        "gradebook": f"{course.url}/gradebook",
        "gradebook-mark": item_url(item, f"marks/{student_id}"),
        "student": course.student_url(student_id),
        "export": f"{course.url}/export?format=moodle.csv",
        "regrade": lambda me: me.post(toured.joins.item.regrade_url, submission=to_regrade.id),
        "people": f"{course.url}/people",
        "member": course.member_url(student_id),
        "drop": f"{course.member_url(student_id)}/drop",
        "roster": lambda me: me.post(f"{course.url}/roster/preview", {"file": ("a.csv", _ROSTER)}),
        "mail": f"{course.url}/mail",
        "teams": toured.project.teams_url,
        "team": toured.team.url,
        "similarity": f"{course.url}/similarity",
        "similarity-report": item.similarity_url,
        "similarity-pair": pair,
        "similarity-case": lambda me: me.get(f"{pair}/case.html"),
        "similarity-of-a-folder": _compare_a_folder,
    }


def _marking(toured):
    portal, item = toured.portal, toured.warm_up.item
    marking = item_url(item, "marking")
    return {
        "marking": f"{portal.course.url}/marking",
        "marking-overview": marking,
        "marker": f"{marking}/students/{portal.user_id('student')}",
        "nothing-to-mark": f"{marking}/students/{toured.idle_student_id}",
        "rubric": item_url(item, "rubric"),
        "no-rubric": item_url(toured.joins.item, "rubric"),
        "release": item_url(toured.labs.item, "release"),
        "reports": item_url(item, "reports"),
    }


def _setting_problems(toured):
    course = toured.portal.course
    problem, editor = course.problem_url("word-count"), course.editor_url("word-count")
    folder = [("file", each) for each in as_bytes(BASIC | SCRIPTS).items()]
    return {
        "problem": problem,
        "mistakes": f"{problem}/mistakes",
        "new-problem": f"{course.url}/new-problem",
        "dropped-folder": lambda me: me.post(f"{course.url}/new-problem/import", folder),
        "editor": editor,
        "editor-of-a-draft": course.editor_url("half-written"),
        **{f"editor-{tab}": f"{editor}/{tab}" for tab in _EDITOR_TABS},
        "editor-script": f"{editor}/text/generate.py",
        "editor-preview": f"{editor}/preview",
        "replace-draft": lambda me: me.post(f"{editor}/import", ZIP),
        "rename-problem": f"{problem}/rename",
    }


def admins_stops(toured):
    portal = toured.portal
    account, copy = f"/admin/accounts/{portal.user_id('student')}", f"{portal.course.url}/copy"
    choices = "title=Next+term&time_zone=UTC&old_start=2020-01-01&new_start=2020-07-01"
    return {
        "courses": "/courses",
        "accounts": "/admin/accounts",
        "account": account,
        "merge": f"{account}/merge/{toured.idle_student_id}",
        "audit": "/admin/audit",
        "queues": "/admin/queues",
        "mail": "/admin/mail",
        "copy-course": copy,
        "copy-course-preview": f"{copy}?{choices}&preview=on",
    }


def _upload(visitor, problem_url, files):
    form = PageForm(visitor, problem_url, f"{problem_url}/submit")
    return form.send(files=[("files", each) for each in files.items()])


def _send_after_the_session_has_ended(portal):
    form = PageForm(portal.visitor("classmate"), "/account", "/account/tokens")
    portal.execute(delete(BrowserSession).filter_by(user_id=portal.user_id("classmate")))
    return form.send({"name": "My laptop"})


def _compare_a_folder(visitor):
    """Gives the page that `mapgrade similarity --html` writes, as if the portal had sent it."""
    with tempfile.TemporaryDirectory() as folder:
        for author, scripts in {"a": ODD, "a-copy": ODD, "b": DISTINCT, "c": WRONG}.items():
            write_files(Path(folder, author), scripts)
        page = Path(folder, "report.html")
        CliRunner().invoke(app_for(), ["similarity", str(folder), "--html", str(page)])
        request = visitor.http.build_request("GET", "/report.html")
        return httpx2.Response(200, text=page.read_text(encoding="utf-8"), request=request)
