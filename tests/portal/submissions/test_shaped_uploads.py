"""The pages and the API take pipelines that students shape."""

import pytest

from tests.support.api import api_of, submit_by_api
from tests.support.factories import make_problem
from tests.support.pages import heading, soup
from tests.support.pipelines import ADD, SPLIT, counting_chain, counting_problem, scripts_of
from tests.support.problems import COPY
from tests.support.visitor import submission_at
from tests.support.zips import zipped

TABLES = """
    [rules]
    shebang = "python3"
    [own_pipeline]
    [[stage]]
    mapper = "map0.py"
    saves = "all.txt"
    [[stage]]
    mapper = "map#.py"
    combiner = "combine#.py"
    reducer = "reduce#.py"
    optional = ["combine#.py"]
    env = { N = "5" }
    chain = { first = 1, last = { sort = "-k1,1" } }
"""
TWO_JOBS = scripts_of(map0=COPY) | counting_chain([1, 2], counts_in=2)


@pytest.fixture
def problem(portal, tmp_path):
    return make_problem(portal, "shaped", counting_problem(tmp_path / "shaped", TABLES))


def drawn_scripts(page):
    return [code.text for code in soup(page).select(".pipeline .node:not(.data) code")]


def test_the_problems_page_says_what_is_the_students_choice(student, problem):
    page = student.get(problem.url)
    assert drawn_scripts(page) == ["map0.py", "map#.py", "combine#.py", "reduce#.py"]
    text = " ".join(soup(page).text.split())
    for words in ("combine, optional", "all.txt", "N=5", "last job has sort -k1,1", "30 jobs"):
        assert words in text
    assert "any other shebang that starts Python 3" in text


def test_a_doubtful_combiner_may_be_left_out_and_is_then_named(portal, student, problem):
    asked = student.submit("shaped", TWO_JOBS | {"old_combine1.py": b"broken("})
    assert heading(asked) == "Which file is which?"
    chosen = {each["name"]: each.find(selected=True) for each in soup(asked).select("select")}
    form = {role: option["value"] if option else "" for role, option in chosen.items()}
    assert form["combine1.py"] == ""
    submission = submission_at(student.post(asked.url.path, **form))
    portal.work()

    page = student.get(submission.url)
    assert heading(page) == "Accepted"
    assert "Not run: old_combine1.py" in page.text
    assert drawn_scripts(page) == ["map0.py", "map1.py", "reduce1.py", "map2.py", "reduce2.py"]


def test_a_job_that_was_dropped_counts_as_a_change(student, problem):
    student.hand_in("shaped", TWO_JOBS | counting_chain([3], counts_in=None))
    page = student.get(student.hand_in("shaped", TWO_JOBS).url)
    assert page.text.count("No longer part of the submission.") == 2


def test_mending_keeps_a_pipeline_file_and_a_shebang_that_works(portal, student, problem):
    files = scripts_of('[[stage]]\nmapper = "a.py"\nreducer = "b.py"\n', a=SPLIT, b=ADD)
    files["a.py"] = files["a.py"].replace(b"env python3", b"python")
    sent = files | {"a.py": files["a.py"].replace(b"\n", b"\r\n")}
    rejected = student.hand_in("shaped", {"work.zip": zipped(sent)})
    portal.work()
    mended = submission_at(student.post(f"{rejected.url}/mend"))
    portal.work()

    page = student.get(mended.url)
    assert heading(page) == "Accepted"
    assert drawn_scripts(page) == ["a.py", "b.py"]
    cards = soup(page).select("section.card:has(pre.code)")
    kept = {card.h3.text: student.get(card.select_one("a.end")["href"]).content for card in cards}
    assert kept == files


def test_the_api_has_older_clients_send_everything_and_names_what_is_not_run(portal, problem):
    api, _ = api_of(portal, "student")
    (listed,) = (each for each in api.get("/api/v1/problems").json() if each["slug"] == "shaped")
    assert (listed["scripts"], listed["needed_scripts"]) == ([], ["map0.py"])
    assert listed["varying_scripts"]["chains"][0]["needed"] == ["map#.py", "reduce#.py"]

    files = TWO_JOBS | {"combine7.py": b"1", "draft.py": b"2"}
    files["map0.py"] += b'"""\nimport draft\n"""\n'
    created = submit_by_api(api, problem, files).json()
    portal.work()
    report = api.get(f"/api/v1/submissions/{created['id']}").json()
    assert report["verdict"] == "accepted"
    notes = [each["message"] for each in report["findings"] if each["code"] == "unused-file"]
    assert [note.split()[2] for note in notes] == ["draft.py.", "combine7.py."]
