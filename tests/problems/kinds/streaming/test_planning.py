"""The plan that a problem's stages give for the files that were handed in."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.uploads.selection import select
from core.uploads.unpack import Source
from problems.kinds.streaming.variables import why_not_settable
from sandbox.jail.packages import PACKAGE_VARIABLES
from sandbox.warden.main import ENVIRONMENT, TASK_VARIABLES
from tests.support.pipelines import CHAIN, manifest_with

AROUND = """
    [[stage]]
    mapper = "map0.py"
    saves = "count.txt"
    [[stage]]
    name = "index"
    mapper = { input = "map#.py" }
    combiner = "combine#.py"
    reducer = "reduce#.py"
    optional = ["combine#.py", "reduce#.py"]
    args = { "map#.py" = ["all"] }
    env = { A = "1", B = "1" }
    saves = "index.txt"
    [stage.chain]
    most = 3
    last = { reducers = 3, key_fields = 2, env = { B = "2" }, args = { "map#.py" = ["last"] } }
    [[stage]]
    mapper = "tidy.py"
"""


def plan_of(tables, names):
    manifest = manifest_with(tables)
    assert not list(manifest.faults())
    return manifest.plan_for(dict.fromkeys(names.split(), b""))


def said(plan):
    return [(each.severity, each.code, each.file) for each in plan.findings]


def test_jobs_run_in_the_order_of_their_numbers_however_those_are_spelt():
    plan = plan_of(CHAIN, "map10.py reduce10.py map09.py reduce9.py notes.py map.py map9.txt")
    assert plan.scripts == ["map09.py", "reduce9.py", "map10.py", "reduce10.py"]
    assert plan.names == ["9", "10"]
    assert plan.mappers_of(1, None) == {"9": "map10.py"}
    assert said(plan) == []


def test_a_gap_runs_with_a_warning():
    plan = plan_of(CHAIN, "map1.py reduce1.py map3.py reduce3.py")
    assert plan.names == ["1", "3"]
    assert said(plan) == [("warning", "chain", "map3.py")]


def test_numbers_below_the_first_do_not_count():
    plan = plan_of(CHAIN.replace("{}", "{ first = 1 }"), "map0.py reduce0.py map2.py reduce2.py")
    assert plan.scripts == ["map2.py", "reduce2.py"]


@pytest.mark.parametrize(
    ("names", "code", "file"),
    [
        ("map01.py", "missing-file", "reduce01.py"),
        ("map1.py reduce1.py reduce2.py", "missing-file", "map2.py"),
        ("map1.py map01.py reduce1.py", "chain", "map1.py"),
        ("map1.py reduce1.py map2.py reduce2.py map3.py reduce3.py", "chain", "map3.py"),
    ],
)
def test_a_chain_that_cannot_run_has_one_error(names, code, file):
    assert said(plan_of(CHAIN.replace("{}", "{ most = 2 }"), names)) == [("error", code, file)]


def test_with_no_job_the_first_is_asked_for():
    assert plan_of(CHAIN, "mapper.py").scripts == ["map1.py", "reduce1.py"]
    assert plan_of(CHAIN.replace("{}", "{ first = 2 }"), "").scripts == ["map2.py", "reduce2.py"]


def test_a_chain_between_fixed_stages():
    plan = plan_of(AROUND, "map0.py reduce0.py map1.py combine1.py reduce1.py map2.py combine7.py")
    _, first, last, _ = plan.stages
    assert plan.names == ["1", "index.1", "index.2", "3"]
    assert plan.scripts == ["map0.py", "map1.py", "combine1.py", "reduce1.py", "map2.py", "tidy.py"]
    assert [plan.mappers_of(number, None) for number in (1, 2, 3)] == [
        {"input": "map1.py"},
        {"index.1": "map2.py"},
        {"index": "tidy.py"},
    ]
    assert (first.reducer_count, first.key_fields, first.saves) == (1, 1, None)
    assert (last.reducer_count, last.key_fields, last.saves) == (3, 2, "index.txt")
    assert (first.args, last.args) == ({"map1.py": ("all",)}, {"map2.py": ("last",)})
    assert (first.env, last.env) == ({"A": "1", "B": "1"}, {"A": "1", "B": "2"})
    assert (last.combiner, last.reducer) == (None, None)
    assert plan.number_of("index") == 2


def test_a_chain_of_one_job_is_first_and_last_at_once():
    plan = plan_of(AROUND, "map4.py reduce4.py")
    assert plan.mappers_of(1, None) == {"input": "map4.py"}
    assert (plan.stages[1].reducer_count, plan.stages[1].saves) == (3, "index.txt")
    assert manifest_with(AROUND).promised_order.kind == "any"


@given(st.sets(st.from_regex(r"(map|combine|reduce)0?[0-5]\.py", fullmatch=True)))
def test_the_files_that_a_plan_names_give_the_same_plan_again(names):
    manifest = manifest_with(AROUND)
    plan = manifest.plan_for(dict.fromkeys(names, b""))
    again = manifest.plan_for(dict.fromkeys(names & set(plan.scripts), b""))
    assert (again.stages, again.findings) == (plan.stages, plan.findings)


@given(st.sets(st.from_regex(r"(map|combine|reduce)0?[0-5]\.py", fullmatch=True), min_size=1))
def test_every_uploaded_script_is_planned_or_named_as_unused(names):
    manifest = manifest_with(AROUND)
    sources = [Source(name, io.BytesIO(f"# {name}".encode())) for name in sorted(names)]
    selection = select(sources, manifest.upload_rules)
    planned = manifest.plan_for(selection.scripts).scripts
    assert set(selection.scripts) <= set(planned)
    assert {*selection.names.values(), *selection.unused} == names


PLAIN = '[[stage]]\nmapper = "m.py"\nreducer = "r.py"\n'


@pytest.mark.parametrize(
    ("tables", "fault"),
    [
        (CHAIN.replace("chain = {}", ""), "stage[1].mapper: `#` stands for"),
        (PLAIN + 'saves = "out#.txt"', "stage[1].saves: `#` stands for"),
        (PLAIN + "chain = {}", "stage[1].chain: no script has a `#`"),
        (CHAIN + CHAIN, "stage[2].mapper: an earlier chain has map#.py"),
        (CHAIN.replace("map#", "map1#"), "stage[1].mapper: a digit beside"),
        (CHAIN.replace('"map#.py"', '{ input = "a#.py", b = "b#.py" }'), "exactly one of them"),
        (CHAIN + "repeat = { rounds = 2 }", "stage[1].repeat: a chain cannot repeat"),
        (CHAIN + 'supplied = ["map#.py"]', "stage[1].supplied: students write"),
        (CHAIN + 'args = { "map1.py" = [] }', "stage[1].args: this stage has no script map1.py"),
        (CHAIN.replace("{}", '{ last.env.PATH = "x" }'), "chain.last.env.PATH: this variable"),
        (CHAIN.replace("{}", '{ last.args."x.py" = [] }'), "chain.last.args: this stage has no"),
        (CHAIN.replace("{}", '{ last.sort = "-k1" }') + 'separator = "::"', "one-character"),
        ('side_files = ["map3.py"]\n' + CHAIN, "the side file map3.py fits map#.py"),
        (PLAIN + 'optional = ["c.py"]', "stage[1].optional: this stage has no script c.py"),
        (PLAIN + 'optional = ["m.py"]', "a job needs its mapper"),
        (PLAIN + 'optional = ["r.py"]\nsupplied = ["r.py"]', "so it always runs"),
        (PLAIN + 'optional = ["r.py"]\nwrites = "w"', "which later stages need"),
        (PLAIN + 'optional = ["r.py"]\n' + PLAIN, "another stage needs r.py"),
        (PLAIN + 'saves = "json.py"', "a script could import it"),
        (PLAIN + 'saves = "w"\nwrites = "w"', "`writes` has the same name"),
        ('side_files = ["stop.txt"]\n' + PLAIN + 'saves = "stop.txt"', "also names a side file"),
        (PLAIN + 'env = { "a b" = 1 }', "env.a b: a variable's name is"),
        (PLAIN + 'env = { LD_PRELOAD = "x" }', "would change the jail"),
        (PLAIN + "env = { map_input_file = 1 }", "Hadoop sets this variable"),
    ],
)
def test_each_misuse_is_named(tables, fault):
    faults = list(manifest_with(tables).faults())
    assert any(fault in each for each in faults), faults


def test_a_last_job_that_sorts_outside_its_key_is_not_published():
    manifest = manifest_with(CHAIN.replace("{}", '{ last.sort = "-k2,2n" }'))
    ((fault,),) = manifest.publishing_faults().values()
    assert "stage[1].chain.last.sort: it uses field 2" in fault


def test_no_variable_of_the_jail_can_be_set():
    ours = [*ENVIRONMENT, *TASK_VARIABLES, *TASK_VARIABLES.values(), *PACKAGE_VARIABLES]
    assert all(map(why_not_settable, [*ours, "PYTHONPATH", "PYTHONSTARTUP"]))
    assert not any(map(why_not_settable, ["N", "TOTAL_DOCS", "mapreduce_job_name"]))
