"""The editor's forms write a problem's draft."""

import pytest

from tests.support.authoring import Forms, manifest_of, save
from tests.support.problems import COPY_STAGE
from tests.support.refusals import refusal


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
    assert "“Memory (MB)” should be a whole number." in refusal(refused)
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


@pytest.mark.parametrize("who", ["student", "outsider"])
def test_only_the_courses_staff_reach_a_draft(who, portal, instructor):
    visitor = portal.visitor(who)
    for path in ("", "/files", "/export", "/file/secret.txt", "/preview", "/progress"):
        assert visitor.get(portal.problem.editor_url + path).status_code == 404
        assert instructor.get(portal.problem.editor_url + path).is_success
    for path in ("/verify", "/manifest", "/datasets", "/import"):
        assert visitor.post(portal.problem.editor_url + path).status_code == 404
        assert instructor.post(portal.problem.editor_url + path).status_code != 404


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
