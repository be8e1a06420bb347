"""Chains, optional scripts, saved outputs, variables and students' own pipelines, as graded."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.pipelines import (
    ADD,
    CHAIN,
    OWN,
    SPLIT,
    counting_chain,
    counting_problem,
    scripts_of,
)
from tests.support.problems import (
    COPY,
    SAMPLE,
    diagnosed,
    faults_of,
    filed,
    grade_with,
    grading_tools,
    script,
)
from worker.grading.execution import Execution

ONCE = "vary_schedules = false\n"
JOB = '[[stage]]\nmapper = "m.py"\nreducer = "r.py"\n'
UNSOLVED = SAMPLE.replace('expected = "out.txt"', "")


def stages_shown(report):
    return [
        (each.name, [task.script for task in each.tasks][-1]) for each in report.details.flow.stages
    ]


def test_a_chain_takes_solutions_of_any_length(tmp_path, local):
    reference = filed("accepted/reference", counting_chain((1, 2), counts_in=1))
    problem = counting_problem(tmp_path, ONCE + CHAIN, reference, UNSOLVED)
    for numbers in ((0, 1), (1, 2, 3)):
        report = grade_with(problem, counting_chain(numbers, counts_in=numbers[1]), local)
        assert (report.verdict, report.findings) == ("accepted", ())
        assert stages_shown(report) == [(str(n), f"reduce{n}.py") for n in numbers]


def test_a_job_without_its_reducer_is_rejected_once(tmp_path, local):
    scripts = counting_chain((1,), counts_in=1) | scripts_of(map2=COPY)
    report = grade_with(counting_problem(tmp_path, CHAIN), scripts, local)
    assert report.verdict == "rejected"
    assert [each.placed_message for each in report.findings] == [
        "reduce2.py: Job 2 has map2.py, but no reduce2.py. Add it, or leave the whole job out."
    ]


def test_saved_outputs_variables_and_arguments_reach_a_chain(tmp_path, engine):
    stages = """
        vary_schedules = false
        [[stage]]
        mapper = "map0.py"
        reducer = "reduce0.py"
        reducers = 2
        optional = ["reduce0.py"]
        saves = "words.txt"
        [[stage]]
        mapper = { input = "map#.py" }
        reducer = "reduce#.py"
        env = { N = "{k} é=", EMPTY = "" }
        saves = "out#.txt"
        chain = { first = 1, last = { env = { N = "last" } } }
    """
    first = """
        import os, sys
        assert (os.environ["N"], os.getenv("EMPTY"), sys.argv[1:]) == ("5 é=", "", ["-v"])
        assert len(open("words.txt").readlines()) == 9 and not os.path.exists("out1.txt")
    """
    last = """
        import os
        assert os.environ["N"] == "last"
        print(open("out1.txt").read(), end="")
    """
    scripts = scripts_of(map0=SPLIT, reduce1=ADD, map2=COPY, reduce2=last)
    scripts["map1.py"] = script(first, SPLIT)
    dataset = SAMPLE + 'values = { k = "5" }\nargs = { "map#.py" = ["-v"] }'
    report = grade_with(counting_problem(tmp_path, stages, None, dataset), scripts, engine)
    assert report.verdict == "accepted", report.datasets


def test_a_combiner_that_is_handed_in_must_stand_other_schedules(tmp_path, local):
    stage = JOB + 'combiner = "c.py"\noptional = ["c.py"]'
    problem = counting_problem(tmp_path, stage)
    assert grade_with(problem, scripts_of(m=SPLIT, r=ADD), local).verdict == "accepted"
    counts_lines = ADD.replace("int(count)", "1")
    report = grade_with(problem, scripts_of(m=SPLIT, c=counts_lines, r=ADD), local)
    assert [each.code for each in report.findings] == ["combiner-repeats"]


def test_a_students_own_sort_gives_the_answer(tmp_path, local):
    ranked = {"out.txt": "4\tfig\n2\tpear\n2\tplum\n1\tkiwi\n"}
    pipeline = JOB + '[[stage]]\nmapper = "swap.py"\nreducers = 1\nkey_fields = 2\n'
    swap = "import sys\nfor line in sys.stdin:\n    print(*line.split()[::-1], sep='\\t')"
    problem = counting_problem(tmp_path, ONCE + OWN, ranked)
    for sort, verdict in (('sort = "-k1,1nr -k2,2"', "accepted"), ("", "wrong_answer")):
        scripts = scripts_of(pipeline + sort, m=SPLIT, r=ADD, swap=swap)
        assert grade_with(problem, scripts, local).verdict == verdict


def test_a_supplied_stage_sees_nothing_that_own_stages_make(tmp_path, local):
    guard = "import os\nassert not os.path.exists('note.txt')\n" + COPY
    own = scripts_of(JOB + 'saves = "note.txt"', m=SPLIT, r=ADD)
    reference = filed("accepted/reference", own | scripts_of(guard=guard))
    stages = ONCE + OWN + '[[stage]]\nmapper = "guard.py"\nsupplied = true'
    problem = counting_problem(tmp_path, stages, reference, UNSOLVED)
    report = grade_with(problem, own, local)
    assert report.verdict == "accepted"
    assert stages_shown(report) == [("1", "r.py"), ("2", "guard.py")]


def test_a_reference_whose_own_pipeline_has_no_order_is_a_fault(tmp_path, local):
    reference = filed("accepted/reference", scripts_of(JOB + "reducers = 2", m=SPLIT, r=ADD))
    problem = counting_problem(tmp_path, ONCE + OWN, reference, UNSOLVED)
    assert any("ends with several reducers" in each for each in faults_of(problem, local))


@pytest.mark.parametrize(
    ("tables", "mapper", "verdict"),
    [
        (
            OWN.replace("]\n", "]\ncpu_seconds = 0.2\n", 1),
            "import time\nwhile time.process_time() < 0.11: pass",
            "time_limit",
        ),
        ("limits.output_mb = 1\n" + OWN, "print('x' * 450_000)", "output_limit"),
    ],
    ids=["cpu", "output"],
)
def test_own_stages_are_capped_together(tmp_path, local, tables, mapper, verdict):
    scripts = scripts_of('[[stage]]\nmapper = "m.py"\n' * 9, m=mapper)
    report = diagnosed(counting_problem(tmp_path, tables), scripts, local)
    assert report.verdict == verdict
    assert "together" in report.datasets[0].failure.message


def test_a_job_of_many_tasks_is_stopped_at_its_cap(tmp_path, engine, monkeypatch):
    monkeypatch.setattr(engine, "parallel_tasks", 1)
    flood = "print('x' * 1_000_000)"
    scripts = scripts_of(JOB + "maps = 8\nreducers = 8", m=flood, r=flood)
    report = grade_with(counting_problem(tmp_path, "limits.output_mb = 1\n" + OWN), scripts, engine)
    assert report.verdict == "output_limit"
    assert "together" in report.datasets[0].failure.message
    assert len(report.details.flow.stages[0].tasks) == 9


def test_many_reducers_leave_a_mapper_its_whole_output_limit(tmp_path, local):
    padded = script(SPLIT, "print('fig\\t0', ' ' * 1_500_000)")
    scripts = scripts_of(JOB + "reducers = 8", r=ADD) | {"m.py": padded}
    tables = f'{ONCE}limits.output_mb = 2\ncompare.order = "any"\n{OWN}'
    assert grade_with(counting_problem(tmp_path, tables), scripts, local).verdict == "accepted"


# It passes on all that a plan can tell it, in rows whose order does not depend on that of values.
TELL = """
    import os, sys
    seen = sum(os.path.getsize(name) for name in os.listdir() if name.endswith(".txt"))
    for line in sys.stdin:
        print(line.rstrip(), os.getenv("N"), seen, *sys.argv[1:], sep="\\t")
"""
SETTINGS = [
    ["", 'reducer = "copy.py"', 'reducer = "copy.py"\ncombiner = "copy.py"'],
    ["reducers = 1", "reducers = 3"],
    ["", "maps = 1", "maps = 3"],
    [
        "",
        'key_fields = 2\npartition = "-k1,1"\nsort = "-k2,2nr -k1,1"',
        'separator = " "\nsort = "-r"',
    ],
    ["", "env.N = 5", 'env.N = "${user.name} a"', 'args."tell.py" = ["a b", "{}"]'],
    ["", 'saves = "saved.txt"', "repeat.rounds = 2"],
]
STAGES = st.tuples(*map(st.sampled_from, SETTINGS)).map(
    lambda lines: "\n".join(['[[stage]]\nmapper = "tell.py"', *lines, ""])
)


@settings(max_examples=5)
@given(stages=st.lists(STAGES, min_size=2, max_size=3))
def test_a_plan_gives_the_same_rows_on_both_engines(tmp_path_factory, local, hadoop, stages):
    problem = counting_problem(tmp_path_factory.mktemp("problem"), OWN)
    files = scripts_of("".join(stages), tell=TELL, copy=COPY)
    (dataset,) = problem.manifest.dataset

    def parts_on(engine):
        runner, data = grading_tools(problem, engine)
        built = runner.build(problem, files)
        assert not built.findings
        with engine.workspace.folder() as folder:
            result = runner.run(
                Execution(problem, built, dataset, data.inputs(dataset)), folder
            ).result
            return [sorted(part.read_bytes().splitlines()) for part in result.parts]

    ours = parts_on(local)
    assert sum(map(len, ours)) == 4
    assert ours == parts_on(hadoop)
