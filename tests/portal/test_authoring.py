import html
import io
import re
import zipfile

import pytest

from core.db.grading import CourseProblem
from problems.loader import bundled_slugs
from tests.support.authoring import PACKAGE, Forms, import_package, manifest_of, save
from tests.support.pages import heading
from tests.support.problems import COPY_STAGE, bundled, copy_scripts
from tests.support.zips import zipped


def exported(instructor, edit, **query):
    with zipfile.ZipFile(
        io.BytesIO(instructor.get(f"{edit}/export", params=query).content)
    ) as zip_:
        return {name.partition("/")[2]: zip_.read(name) for name in zip_.namelist()}


def test_a_package_survives_the_round_trip_and_is_graded(portal, instructor):
    junk = {"__MACOSX/hw/._in.txt": b"", "hw/.DS_Store": b""}
    import_package(instructor, {f"hw/{name}": text for name, text in PACKAGE.items()} | junk)
    edit = portal.course.editor_url("mine")
    assert exported(instructor, edit) == PACKAGE
    instructor.post(f"{edit}/verify", action="publish")
    portal.work()
    assert exported(instructor, edit, version=1) == PACKAGE
    student = portal.visitor("student")
    submission = student.hand_in("mine", copy_scripts())
    portal.work()
    assert heading(student.get(submission.url)) == "Accepted"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (
            {"problem.toml": PACKAGE["problem.toml"] + b"visable = 1"},
            "dataset[1].visable: unknown key",
        ),
        (
            {"in.txt": "a".encode("utf-16")},
            "dataset[1].input: <code>in.txt</code> is saved as UTF-16",
        ),
        ({"in.txt": zipped({"a": ""})}, "is compressed, or a spreadsheet"),
        ({"statement.md": b"caf\xe9"}, "statement.md is not UTF-8"),
        ({"../up": b""}, "leads outside"),
    ],
)
def test_a_broken_package_names_its_fault_and_changes_nothing(change, words, portal, instructor):
    before = exported(instructor, portal.problem.editor_url)
    for path in (f"{portal.course.url}/new-problem/import", f"{portal.problem.editor_url}/import"):
        response = import_package(instructor, PACKAGE | change, path)
        assert response.status_code == 422
        assert words in html.unescape(response.text)
    assert exported(instructor, portal.problem.editor_url) == before
    assert portal.count(CourseProblem) == 1


@pytest.mark.parametrize("slug", bundled_slugs())
def test_a_copy_has_its_own_seed_and_saving_its_forms_changes_nothing(slug, portal, instructor):
    instructor.post(f"{portal.course.url}/new-problem", title="Mine", source=f"bundled:{slug}")
    edit, original = portal.course.editor_url("mine"), bundled(slug).manifest
    before = exported(instructor, edit)
    assert re.fullmatch(r"[0-9a-f]{32}", manifest_of(instructor, edit)["seed"])
    forms = [("statement", None), ("rules", None), ("files", "manifest")]
    forms += [("stages", f"stages/{n}") for n in range(len(original.stage))]
    forms += [("datasets", f"datasets/{n}") for n in range(len(original.dataset))]
    for section, action in forms:
        assert save(instructor, section, action, edit).status_code == 200
    assert exported(instructor, edit) == before
    assert instructor.get(f"{edit}/preview").status_code == 200


def test_forms_write_the_keys_that_they_stand_for(instructor):
    stage = {"separator": ",", "args": 'mapper.py --city "New York"', "repeat.rounds": "3"}
    stage |= {"source-0": "input", "source-1": "more", "mapper-1": "m2.py", "supplied": "m2.py"}
    save(instructor, "stages", "stages/0", **stage)
    save(instructor, "stages", name="last", reducer="")
    save(instructor, "stages", "stages/1", action="earlier")
    rules = {"compare.separator": "\\t", "compare.tolerance": "1e-3", "vary_schedules": ""}
    save(
        instructor,
        "rules",
        **rules,
        **{"reducer.py:imports": "None", "rules.forbid": "sorted; while"},
    )
    manifest = manifest_of(instructor)
    assert manifest["stage"] == [
        {"name": "last", "mapper": "mapper_2.py"},
        {
            "mapper": {"input": "mapper.py", "more": "m2.py"},
            "reducer": "reducer.py",
            "separator": ",",
            "args": {"mapper.py": ["--city", "New York"]},
            "repeat": {"rounds": 3},
            "supplied": ["m2.py"],
        },
    ]
    assert manifest["rules"] == {
        "forbid": ["sorted", "while"],
        "script": {"reducer.py": {"imports": []}},
    }
    assert (manifest["compare"]["tolerance"], manifest["vary_schedules"]) == (0.001, False)
    save(instructor, "stages", "stages/1", action="remove")
    assert manifest_of(instructor)["rules"] == {"forbid": ["sorted", "while"]}


def test_a_refused_form_keeps_what_was_typed_and_saves_none_of_it(portal, instructor):
    before = manifest_of(instructor)
    refused = save(instructor, "rules", **{"limits.memory_mb": "lots", "rules.forbid": "open"})
    assert "limits.memory_mb: should be a whole number" in refused.text
    assert Forms(refused).by_action[f"{portal.problem.editor_url}/rules"]["rules.forbid"] == "open"
    assert manifest_of(instructor) == before


def test_files_take_their_part_and_leave_no_trace_when_removed(portal, instructor):
    def upload(path, name, purpose, content=b"x", **more):
        more["of"] = Forms(instructor.get(f"{portal.problem.editor_url}/datasets")).by_action[
            f"{portal.problem.editor_url}/datasets/0"
        ]["of"]
        response = instructor.post(
            f"{portal.problem.editor_url}/{path}",
            {"file": (name, content)},
            purpose=purpose,
            **more,
        )
        assert response.status_code == 200

    before = manifest_of(instructor)
    upload("datasets/0/files", "../big one.txt", "input", bytes(21 << 20), input_name="more")
    upload("datasets/0/files", "stop.txt", "side")
    upload("files", "check.py", "checker")
    dataset = manifest_of(instructor)["dataset"][0]
    assert dataset["input"] == {"input": "in.txt", "more": "data/sample/big_one.txt"}
    assert dataset["side_files"] == {"stop.txt": "data/sample/stop.txt"}
    instructor.post(f"{portal.problem.editor_url}/files/remove", path="data")
    before["dataset"][0]["input"] = {"input": "in.txt"}
    assert manifest_of(instructor) == before


def test_editing_makes_a_new_version_and_old_reports_keep_theirs(portal, instructor):
    student, edit = portal.visitor("student"), portal.course.editor_url("mine")
    import_package(instructor, PACKAGE)
    submissions = {}
    for version in (1, 2):
        save(instructor, "datasets", "datasets/0", edit, name=f"data-{version}")
        instructor.post(f"{edit}/verify")
        portal.work()
        assert f"data-{version}" not in student.get(portal.course.problem_url("mine")).text
        assert (
            f"Published as version {version}"
            in instructor.post(f"{edit}/verify", action="publish").text
        )
        submissions[version] = student.hand_in("mine", copy_scripts())
    portal.work()
    for version in (1, 2):
        page = student.get(submissions[version].url).text
        assert f"problem version {version}" in page
        assert re.findall(r"<h2>(data-\d)", page) == [f"data-{version}"]


def test_an_older_draft_is_never_published_over_a_newer_one(portal, instructor):
    edit = portal.course.editor_url("mine")
    import_package(instructor, PACKAGE)
    for title in ("Older", "Newer"):
        save(instructor, "statement", edit=edit, title=title)
        instructor.post(f"{edit}/verify", action="publish")
    portal.work()
    assert heading(portal.visitor("student").get(portal.course.problem_url("mine"))) == "Newer"
    assert "Version 2" not in instructor.get(edit).text


def test_a_withdrawn_problem_takes_no_submissions(portal, instructor):
    instructor.post(f"{portal.problem.editor_url}/open", action="withdraw")
    assert portal.visitor("student").submit("copy", copy_scripts()).status_code == 404


@pytest.mark.parametrize("who", ["student", "outsider"])
def test_only_the_courses_staff_reach_a_draft(who, portal):
    visitor = portal.visitor(who)
    for path in ("", "/files", "/export", "/file/secret.txt", "/preview", "/progress"):
        assert visitor.get(portal.problem.editor_url + path).status_code == 404
    for path in ("/verify", "/manifest", "/datasets", "/import"):
        assert visitor.post(portal.problem.editor_url + path).status_code == 404


def test_a_stale_form_cannot_make_a_hidden_dataset_visible(portal, instructor):
    path = f"{portal.problem.editor_url}/datasets/0"
    stale = Forms(instructor.get(f"{portal.problem.editor_url}/datasets")).by_action[path]
    save(instructor, "datasets", "datasets/1", action="earlier")
    assert instructor.post(path, **stale).status_code == 200
    assert [each.get("visible") for each in manifest_of(instructor)["dataset"]] == [None, True]


def test_a_scripts_own_rules_survive_saving_and_renaming(instructor):
    rules = '[rules]\nforbid = ["sorted"]\n[rules.script."mapper.py"]\nforbid = []\n'
    without_final_newline = f'title = "T"\n{rules}{COPY_STAGE}'.strip()
    save(instructor, "files", "manifest", manifest=without_final_newline)
    save(instructor, "stages")
    save(instructor, "rules")
    save(instructor, "stages", "stages/0", **{"mapper-0": "first.py"})
    assert len(manifest_of(instructor)["stage"]) == 2
    assert manifest_of(instructor)["rules"]["script"] == {"first.py": {"forbid": []}}
