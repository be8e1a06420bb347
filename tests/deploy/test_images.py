"""A course on the images that Buildah has built. docs/docker.md says how to run this."""

import json
import os
import re
from contextlib import closing, contextmanager

import httpx2
import pytest

from core.db.grading import ProblemVersion, Run
from core.db.work import WorkState
from core.db.written_reports import WrittenReport
from core.services import Services
from core.settings import Settings
from tests.support.authoring import import_package
from tests.support.compose import Image, Project
from tests.support.compose_servers import require_free, stand_in_servers
from tests.support.database import Database
from tests.support.kind_samples import KIND_SAMPLES
from tests.support.notebooks import notebook
from tests.support.pages import soup
from tests.support.slow import slow
from tests.support.tryouts import output_of, start_tryout
from tests.support.visitor import PASSWORD, Visitor
from tests.support.waiting import wait_for
from tests.support.written_reports import send_report, small_pdf

IMAGES = os.environ.get("BUILT_IMAGES")
pytestmark = [
    slow,
    pytest.mark.skipif(not IMAGES, reason="build the images, and set BUILT_IMAGES"),
    pytest.mark.timeout(1800),
]

STREAMING, MRJOB, JAVA, SPARK = map(KIND_SAMPLES.get, ("streaming", "mrjob", "java", "spark"))
WITH_NUMPY = STREAMING.solution(start="import numpy", for_each_row="number = numpy.int64(number)")
WITH_JSON = JAVA.solution(
    for_each_row="number = new org.json.JSONArray().put(number).getString(0);"
)
SPARK_CELLS = """import sys, pandas
from pyspark import SparkContext
rows = SparkContext().textFile(sys.argv[1]).map(str.split)
rows.map(lambda row: f"{row[0]}\\t{2 * int(row[1])}").saveAsTextFile(sys.argv[2])
"""
SCALA = b"""import org.apache.spark.{SparkConf, SparkContext}
object Twice {
  def main(args: Array[String]): Unit = new SparkContext(new SparkConf()).textFile(args(0))
    .map(_.split("\\t")).map(row => row(0) + "\\t" + 2 * row(1).toInt).saveAsTextFile(args(1))
}
"""
PROBLEMS = {
    "streaming": STREAMING.problem_files('packages = ["numpy"]'),
    "mrjob": MRJOB.problem_files(),
    "java": JAVA.problem_files('program = { libraries = ["org.json:json:20240303"] }'),
    "spark": SPARK.problem_files(),
}
RIGHT = [
    ("streaming", WITH_NUMPY),
    ("mrjob", MRJOB.solution()),
    ("java", WITH_JSON),
    ("spark", SPARK.solution()),
    ("spark", {"job.ipynb": notebook(*SPARK_CELLS.splitlines())}),
    ("spark", {"Twice.scala": SCALA}),
]


@pytest.fixture
def project(tmp_path):
    with closing(Image(f"{IMAGES}-portal")) as portal, closing(Image(f"{IMAGES}-worker")) as worker:
        yield Project(tmp_path, {"portal": portal, "worker": worker}, MAPGRADE_SLOTS="1")


@pytest.fixture
def database(project, tmp_path):
    output(project.run("secrets"))
    with stand_in_servers(project) as url:
        output(project.run("migrate"))
        with closing(Services(Settings(data=tmp_path / "unused", database_url=url))) as services:
            yield Database(services)


def output(done):
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout


@contextmanager
def up(project, name):
    with project.started(name) as process:
        wait_for(lambda: process.poll() is not None or project.is_healthy(name), every=3)
        assert process.poll() is None, project.log(name)
        yield


@contextmanager
def visiting(project, database):
    require_free("portal", 8000)
    with (
        up(project, "portal"),
        httpx2.Client(base_url="http://127.0.0.1:8000", trust_env=False, timeout=60) as http,
    ):
        yield Visitor(http, database)


def create_admin(project, admin):
    link = re.search(r"/welcome/\S+", project.log("portal"))[0]
    account = {"name": "Ada", "email": "admin@example.edu", "password": PASSWORD}
    assert admin.post(link, title="Big Data", **account).status_code == 200
    # The bundled problems' large datasets would take minutes to make.
    admin.database.change(ProblemVersion, state=WorkState.DONE)


def publish(admin, slug):
    files = {name: _as_bytes(content) for name, content in PROBLEMS[slug].items()}
    files["problem.toml"] = files["problem.toml"].replace(b"Double", slug.encode())
    import_package(admin, files)
    editor = admin.course.editor_url(slug)
    assert admin.post(f"{editor}/verify", action="publish").status_code == 200

    def verified():
        version = admin.database.last(ProblemVersion, title=slug)
        return version.state is WorkState.DONE and version

    version = wait_for(verified, 600, every=0.5)
    assert version.number == 1, version.steps
    admin.post(f"{editor}/open", action="practice")


def _as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def graded(visitor, slug, files):
    """Hands in files, and gives the submission with its verdict."""
    submission = visitor.hand_in(slug, files)
    return submission, wait_for(lambda: visitor.database.run_of(submission).verdict, 300, 0.5)


def finding_codes(database, submission):
    with database.services.session() as db:
        report = db.get(Run, database.run_of(submission).id).report
    return [finding["code"] for finding in json.loads(report)["findings"]]


def try_out(visitor, submission):
    page = str(start_tryout(visitor, submission, {"lines:input": "kiwi\t21"}).url)
    wait_for(lambda: soup(visitor.get(page)).select_one("#tryout .rows"), every=0.5)
    return output_of(visitor.get(page))


def hand_in_report(admin):
    """Asks for a written report in an assignment, and hands one in. Gives its address."""
    terms = {"title": "A1", "opens_at": "2020-01-01T00:00", "hidden_results": "released"}
    terms |= {"problem:mrjob": "on", "report:mrjob": "on"}
    terms |= {"brief:mrjob": "Why?", "points:mrjob:sample": "4", "points:mrjob:hidden": "6"}
    assert admin.post(f"{admin.course.url}/new-assignment", **terms).status_code == 200
    item = admin.database.assignment().item
    assert send_report(admin, item, small_pdf(), "report.pdf").status_code == 200
    return f"/reports/{admin.database.last(WrittenReport).id}/download"


def test_doctor_grades_on_every_engine(project):
    said = output(project.run("worker", "mapgrade", "doctor")).decode()
    assert re.findall(r"(?im)^missing +(\w+)", said) == ["Redis"], said


def test_a_course_is_published_graded_backed_up_and_restored(project, database):
    with visiting(project, database) as admin:
        create_admin(project, admin)
        assert "docker-compose.yml" in admin.get("/help/docker").text
        assert admin.get("/help/report.png").status_code == 200
        with up(project, "worker"):
            for slug in PROBLEMS:
                publish(admin, slug)
            for slug, files in RIGHT:
                right, verdict = graded(admin, slug, files)
                assert verdict == "accepted", admin.get(right.url).text
            wrong, verdict = graded(admin, "streaming", STREAMING.changed("separator"))
            assert verdict == "wrong_answer"
            wait_for(lambda: "separator" in finding_codes(database, wrong), every=0.5)
            assert try_out(admin, database.submissions()[0]) == ["kiwi→42"]
            report = hand_in_report(admin)
            output(project.run("portal", "mapgrade", "backup", "/data/backup.zip"))
    backup = (project.folder / "data/backup.zip").read_bytes()

    for volume in ("data", "worker-data"):
        (project.folder / volume).rename(project.folder / f"lost-{volume}")
    database.services.database.dispose()  # a restore is refused while anybody is connected
    restore = "cat > backup.zip && mapgrade restore --force backup.zip"
    output(project.run("portal", "sh", "-c", restore, input=backup))
    with visiting(project, database) as admin, up(project, "worker"):
        admin.sign_in("admin@example.edu", PASSWORD)
        assert admin.get(report).content == small_pdf()
        changed = {name: code + b"\n" for name, code in WITH_JSON.items()}
        assert graded(admin, "java", changed)[1] == "accepted"
    assert "Traceback" not in project.log("portal") + project.log("worker")
