"""The editor sets chains, students' own pipelines, criteria, side folders and the shebang rule."""

import pytest

from tests.support.authoring import Forms, manifest_of, save
from tests.support.pages import said, soup
from tests.support.refusals import refusal

CHAIN = {"mapper-0": "map#.py", "reducer": "reduce#.py", "chain": "on"}


def attach(portal, instructor, section, form, names, **fields):
    edit = portal.problem.editor_url
    drawn = Forms(instructor.get(f"{edit}/{section}")).by_action[f"{edit}/{form}"]
    del drawn["file"]
    files = [("file", (name, name.encode())) for name in names]
    return instructor.post(f"{edit}/{form}", files, **drawn | fields)


def test_a_chain_stays_for_as_long_as_it_is_ticked(instructor):
    def stage_after(**typed):
        save(instructor, "stages", "stages/0", **typed)
        return manifest_of(instructor)["stage"][0]

    typed = {"chain.last.reducers": "3", "optional": "reduce#.py", "saves": "n.txt", "env": "N=5"}
    assert stage_after(**CHAIN | typed) == {
        "mapper": "map#.py",
        "reducer": "reduce#.py",
        "chain": {"last": {"reducers": 3}},
        "optional": ["reduce#.py"],
        "saves": "n.txt",
        "env": {"N": "5"},
    }
    save(instructor, "rules", **{"map#.py:forbid": "open"})
    assert manifest_of(instructor)["rules"]["script"] == {"map#.py": {"forbid": ["open"]}}
    assert stage_after(**{"chain.last.reducers": ""})["chain"] == {}
    assert stage_after(**{"chain.most": "4"})["chain"] == {"most": 4}
    assert "chain" not in stage_after(chain="")


def test_what_needs_a_tick_is_not_dropped_without_one(portal, instructor):
    refused = save(instructor, "rules", **{"own_pipeline.jobs": "5"})
    assert "needs the tick at “Students may hand in a pipeline.toml”" in refusal(refused)
    form = Forms(refused).by_action[f"{portal.problem.editor_url}/rules"]
    assert form["own_pipeline.jobs"] == "5"
    save(instructor, "rules", own_pipeline="on")
    save(instructor, "rules", python="3.11")
    manifest = manifest_of(instructor)
    assert (manifest["own_pipeline"], manifest["python"]) == ({}, "3.11")


def test_keys_that_do_not_fit_together_are_named_on_their_page(instructor):
    page = soup(save(instructor, "stages", "stages/0", chain="on"))
    assert page.select_one(".notice.warn li").text.startswith("Stage 1, “Run as many jobs")


def test_a_criterion_keeps_its_points_and_files_through_a_rename(portal, instructor):
    save(instructor, "stages", "stages/0", name="first")
    save(instructor, "criteria", name="seen", stage="first", counters="A,b\r\nA,c", points="2")
    save(instructor, "datasets", "datasets/0", **{"criteria.seen.points": "5"})
    attach(portal, instructor, "datasets", "datasets/0/files", ["n.txt"], purpose="expected:seen")
    attach(portal, instructor, "files", "files", ["judge.py"], purpose="checker:seen")
    save(instructor, "criteria", "criteria/0", name="counted")
    save(instructor, "stages", "stages/0", name="count")

    manifest = manifest_of(instructor)
    assert manifest["criterion"] == [
        {
            "name": "counted",
            "points": 2,
            "stage": "count",
            "counters": ["A,b", "A,c"],
            "compare": {"checker": "data/judge.py"},
        }
    ]
    expected = "data/sample/n.txt"
    assert manifest["dataset"][0]["criteria"] == {"counted": {"points": 5, "expected": expected}}
    save(instructor, "criteria", "criteria/0", action="remove")
    assert "criteria" not in manifest_of(instructor)["dataset"][0]
    assert instructor.get(f"{portal.problem.editor_url}/file/{expected}").status_code == 404


def test_side_files_make_a_folder_that_a_later_upload_replaces(portal, instructor):
    def upload(names, folder):
        return attach(
            portal, instructor, "files", "files", names, purpose="side", input_name=folder
        )

    assert "Give the folder the name" in refusal(upload(["a.txt", "b.txt"], ""))
    upload(["a.txt", "b.txt"], "words")
    page = upload(["__init__.py"], "words")
    folder = manifest_of(instructor)["side_files"]["words"]
    assert f"{folder}/__init__.py" in page.text
    assert "It replaces a.txt and b.txt" in said(page, "status")
    assert "/a.txt" not in page.text


@pytest.mark.parametrize(
    ("source", "rule"),
    [
        ("", "python3"),
        ("bundled:word-count", "python3"),
        ("course:copy", None),
        ("kind:java", None),
    ],
)
def test_a_new_problem_takes_any_python_3_unless_it_copies_the_instructors_own(
    instructor, source, rule
):
    instructor.post(f"{instructor.course.url}/new-problem", title="New", source=source)
    edit = f"{instructor.course.problem_url('new')}/edit"
    assert manifest_of(instructor, edit).get("rules", {}).get("shebang") == rule
