"""No press of a button in the editor drops or renames anything unasked or unsaid."""

import pytest

from core.db.grading import CourseProblem
from tests.support.authoring import manifest_of, save
from tests.support.forms import PageForm
from tests.support.pages import said
from tests.support.problems import COPY_STAGE, SAMPLE, filed
from tests.support.typist import Typist, draft_of, offered

FILE = {"file": ("more.txt", b"more\n")}
REFERENCE = "solutions/accepted/reference"


def form_of(visitor, section, form=None, having=None, edit=None):
    edit = edit or visitor.database.problem.editor_url
    return PageForm(visitor, f"{edit}/{section}", f"{edit}/{form or section}", having)


def give_draft(portal, tables, files=()):
    contents = {"problem.toml": f'title = "Copy"\n{tables}'.encode(), **dict(files)}
    draft = {path: portal.services.blobs.put(content) for path, content in contents.items()}
    portal.change(CourseProblem, {"id": portal.problem.id}, draft=draft)


@pytest.mark.parametrize("typed", [{}, {"purpose": "input"}])
def test_an_upload_with_the_default_choices_deletes_no_input(typed, portal, instructor):
    before = draft_of(portal)
    refused = form_of(instructor, "datasets", "datasets/0/files").send(typed, FILE)
    assert refused.status_code == 422
    assert "Use it as" in said(refused, "alert")
    assert draft_of(portal) == before


def test_an_input_is_replaced_on_request_and_that_is_said(portal, instructor):
    form = form_of(instructor, "datasets", "datasets/0/files")
    assert "The input, in place of in.txt" in form.tag.get_text()
    assert "It replaces in.txt" in said(form.send({"purpose": "replace:input"}, FILE), "status")
    assert manifest_of(instructor)["dataset"][0]["input"] == "data/sample/more.txt"


@pytest.mark.parametrize(
    ("form", "button"),
    [("datasets/1", {}), ("datasets/1/files", {}), ("datasets/1", {"action": "earlier"})],
    ids=["save", "upload", "move earlier"],
)
def test_each_button_of_a_panel_takes_the_file_and_the_points(form, button, portal, instructor):
    typed = {"points": "7", "purpose": "side"} | button
    assert form_of(instructor, "datasets", form).send(typed, FILE).status_code == 200
    hidden = manifest_of(instructor)["dataset"][0 if button else 1]
    assert (hidden["name"], hidden["points"]) == ("hidden", 7)
    assert draft_of(portal)[hidden["side_files"]["more.txt"]] == b"more\n"


def test_move_earlier_keeps_the_points_typed_beside_it(instructor):
    for name in ("first", "second"):
        save(instructor, "criteria", name=name, part_files="on")
    save(instructor, "criteria", "criteria/1", action="earlier", points="3")
    save(instructor, "datasets", "datasets/1", action="earlier", points="4")
    manifest = manifest_of(instructor)
    assert (manifest["criterion"][0]["points"], manifest["dataset"][0]["points"]) == (3, 4)
    assert offered(instructor).endswith("hidden, and moved the dataset hidden earlier")


@pytest.mark.parametrize(
    ("key", "part"),
    [
        ('generator = { script = "a.py" }', "generator"),
        ('input = "a.py"', "input:input"),
        ('expected = "a.py"', "expected"),
        ('side_files = ["a.py"]', "side:a.py"),
    ],
)
def test_removing_one_datasets_file_leaves_it_to_the_others(key, part, portal, instructor):
    tables = "".join(f'[[dataset]]\nname = "{name}"\n{key}\n' for name in ("small", "large"))
    give_draft(portal, tables, {"a.py": b"1"})
    only_a_path = instructor.post(f"{portal.problem.editor_url}/datasets/remove", path="a.py")
    assert only_a_path.status_code == 422

    done = form_of(instructor, "datasets", "datasets/remove", f'[value="{part}"]').send()
    assert "It is still used by large" in said(done, "status")
    assert [len(each) for each in manifest_of(instructor)["dataset"]] == [1, 2]
    assert "a.py" in draft_of(portal)
    form_of(instructor, "datasets", "datasets/remove").send()
    assert "a.py" not in draft_of(portal)


def test_removing_an_expected_output_leaves_the_same_file_as_the_input(instructor):
    having = '[value="hidden"] + [value="expected"]'
    form_of(instructor, "datasets", "datasets/remove", having).send()
    assert manifest_of(instructor)["dataset"][1] == {"name": "hidden", "input": "secret.txt"}


@pytest.fixture
def with_rules(portal):
    rules = '[rules.script."reducer.py"]\nforbid = ["sorted"]\n'
    arguments = 'args = { "reducer.py" = ["-n"] }\n'
    stage = f'{COPY_STAGE}{arguments}optional = ["reducer.py"]\n'
    scripts = {"mapper.py": b"m", "reducer.py": b"r"}
    files = filed("accepted/reference", scripts) | filed("wrong_answer/bad", scripts)
    give_draft(portal, rules + stage + SAMPLE + arguments, files)


@pytest.mark.parametrize("is_typed", [False, True])
def test_a_renamed_script_takes_its_rules_and_files_along(is_typed, with_rules, portal, instructor):
    if is_typed:
        typist = Typist(instructor, "stages/0")
        for on_the_way in ("reducer.p", "", "mapper.py", "s.py", "sum.py"):
            typist.type({"reducer": on_the_way})
        told = typist.parts.get_text()
    else:
        typed = {"reducer": "sum.py", "mapper-0": "mapper.py"}
        told = said(save(instructor, "stages", "stages/0", **typed), "status")
    assert "reducer.py is renamed to sum.py in 2 solutions" in told
    manifest = manifest_of(instructor)
    assert manifest["rules"]["script"] == {"sum.py": {"forbid": ["sorted"]}}
    assert manifest["stage"][0]["args"] == manifest["dataset"][0]["args"] == {"sum.py": ["-n"]}
    assert manifest["stage"][0]["optional"] == ["sum.py"]
    files = draft_of(portal)
    assert files[f"{REFERENCE}/sum.py"] == files["solutions/wrong_answer/bad/sum.py"] == b"r"
    assert (files[f"{REFERENCE}/mapper.py"], len(files)) == (b"m", 5)


def test_a_script_is_renamed_while_another_is_added(with_rules, instructor):
    save(instructor, "stages", "stages/0", reducer="sum.py", combiner="combine.py")
    assert list(manifest_of(instructor)["rules"]["script"]) == ["sum.py"]


def test_a_script_that_another_stage_runs_is_copied(with_rules, portal, instructor):
    save(instructor, "stages", reducer="reducer.py")
    save(instructor, "stages", "stages/1", reducer="sum.py")
    assert list(manifest_of(instructor)["rules"]["script"]) == ["reducer.py", "sum.py"]
    assert {f"{REFERENCE}/reducer.py", f"{REFERENCE}/sum.py"} <= draft_of(portal).keys()


def test_rules_that_go_with_their_script_are_named(with_rules, instructor):
    done = save(instructor, "stages", "stages/0", reducer="", optional="", args="")
    assert "no longer hand in reducer.py, so the rules" in said(done, "status")


def test_a_chain_a_helper_and_a_stage_are_followed_too(portal, instructor):
    chain = '[[stage]]\nname = "one"\nmapper = "map#.py"\nchain = {}\n'
    tables = f'helpers = ["util.py"]\n{chain}[[stage]]\nmapper = {{ one = "last.py" }}\n'
    scripts = dict.fromkeys(("map0.py", "map01.py", "util.py"), b"")
    give_draft(portal, tables, filed("accepted/reference", scripts))
    save(instructor, "stages", "stages/0", name="first", **{"mapper-0": "m#.py"})
    save(instructor, "rules", helpers="common.py")
    names = {path.rpartition("/")[2] for path in draft_of(portal)}
    assert names == {"problem.toml", "m0.py", "m01.py", "common.py"}
    assert manifest_of(instructor)["stage"][1]["mapper"] == {"first": "last.py"}


def test_a_side_file_is_not_renamed_in_silence(instructor):
    done = form_of(instructor, "files").send(files={"file": ("stop words.txt", b"a")})
    told = said(done, "status")
    assert "stop words.txt is now stop_words.txt. Scripts must use the new name." in told


def test_a_side_folder_keeps_its_subfolders_and_names_what_it_changed(instructor, portal):
    names = ("my words/en/stop.txt", "my words/de/stop.txt", "my words/de/ä.txt", "my words/.x")
    files = [("file", (name, name.encode())) for name in (*names, "my words/../../up.txt")]
    told = said(form_of(instructor, "files").send(files=files), "status")
    for words in ("my words is now my_words", "de/ä.txt is now de/_.txt", ".x and ../../up.txt"):
        assert words in told
    assert manifest_of(instructor)["side_files"] == {"my_words": "data/my_words"}
    added = sorted(path for path in draft_of(portal) if path.startswith("data/"))
    assert added == [f"data/my_words/{each}" for each in ("de/_.txt", "de/stop.txt", "en/stop.txt")]


def test_an_input_has_subfolders_where_the_kind_reads_them(portal, instructor):
    names = ("trips/city=New York/part-0", "trips/city=Pune/part-0", "trips/_SUCCESS")
    files = [("file", (name, b"1")) for name in names]
    refused = form_of(instructor, "datasets").send({"name": "trips"}, files)
    assert refused.status_code == 422
    assert "Hadoop reads no folder within a folder" in said(refused, "alert")

    instructor.post(f"{portal.course.url}/new-problem", title="Top", source="kind:spark")
    form_of(instructor, "datasets", edit=portal.course.editor_url("top")).send(files=files)
    assert sorted(draft_of(portal, "top"))[:2] == [
        "data/sample/input/city=New York/part-0",
        "data/sample/input/city=Pune/part-0",
    ]
