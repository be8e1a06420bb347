"""Grading counters, part files and the output of stages."""

import pytest

from tests.support.criteria import (
    COUNTING,
    DATASETS,
    HIDDEN_WORD,
    LAST_STAGE_CRASHES,
    ONE_KEY,
    PLACING,
    RIGHT,
    SEEN,
    STAGES,
    UNCOUNTED,
    WORDS,
    earned,
    fruit_problem,
    words_mapper,
)
from tests.support.problems import COPY, diagnosed, grade_with, script
from tests.support.slow import slow

ONCE = "vary_schedules = false"
EVERYTHING = ["sample", "sample/words", "hidden", "hidden/words"]


def on_sample(problem, scripts, engine):
    return grade_with(problem.with_only(["sample"]), scripts, engine).datasets[0]


def test_a_missing_counter_and_rows_in_one_part_file_are_wrong_answers(tmp_path, engine):
    problem = fruit_problem(tmp_path, SEEN + PLACING, settings=ONCE)
    assert on_sample(problem, RIGHT, engine).verdict == "accepted"

    wrong = on_sample(problem, ONE_KEY | {"words.py": UNCOUNTED["words.py"]}, engine)
    assert (wrong.verdict, wrong.output_verdict, wrong.passed) == ("wrong_answer", "accepted", [])
    seen, placing = wrong.criteria
    assert seen.message.startswith("Counter Fruit/Seen is 0, expected 9.")
    assert "belongs in part-00000, and is in part-00001." in placing.message


def test_a_wrong_criterion_beside_a_right_output_is_not_diagnosed(tmp_path, local):
    report = diagnosed(fruit_problem(tmp_path, SEEN), UNCOUNTED, local)
    assert [each.verdict for each in report.datasets] == ["wrong_answer", "skipped"]
    assert (report.diagnosable, report.findings) == (None, ())


@pytest.mark.parametrize(
    ("last", "verdict"),
    [
        ("print('nothing')", "wrong_answer"),
        ("1 / 0", "runtime_error"),
        pytest.param("while True: pass", "time_limit", marks=slow),
    ],
)
def test_a_right_stage_earns_its_points_whatever_follows(last, verdict, tmp_path, local):
    problem = fruit_problem(tmp_path, WORDS + SEEN, settings="[limits]\ncpu_seconds = 2")
    report = grade_with(problem, RIGHT | {"count.py": script(last)}, local)
    assert report.verdict == verdict
    assert earned(report) == ["sample/words", "hidden/words"]
    hidden = report.datasets[1]
    assert (hidden.label, hidden.failure) == ("Partly skipped", None)  # its last stage never ran


def test_each_stops_at_its_own_first_failure_unless_the_problem_goes_on(tmp_path, local):
    wrong_on_sample = RIGHT | {"words.py": words_mapper(f"if word != 'kiwi': {COUNTING}")}
    problem = fruit_problem(tmp_path, f"{SEEN}points = 1", settings=ONCE)
    report = grade_with(problem, wrong_on_sample, local)
    assert (report.verdict, earned(report)) == ("wrong_answer", ["sample", "hidden"])
    going_on = problem.with_settings(stop_at_first_failure=False)
    assert earned(grade_with(going_on, wrong_on_sample, local)) == [
        "sample",
        "hidden",
        "hidden/seen",
    ]


def test_a_counter_that_is_right_by_luck_earns_nothing_and_costs_nothing_else(tmp_path, local):
    right_with_two_tasks = """
        import os
        is_first = os.environ["mapreduce_map_input_start"] == "0"
        print(f"reporter:counter:Fruit,Seen,{1 if is_first else -1}", file=sys.stderr)
    """
    lucky = script(RIGHT["words.py"].decode(), right_with_two_tasks)
    problem = fruit_problem(tmp_path, f"{WORDS}{SEEN}points = 1")
    report = grade_with(problem, RIGHT | {"words.py": lucky}, local)
    assert (report.verdict, earned(report), report.findings) == ("wrong_answer", EVERYTHING, ())
    assert (
        "right once, but is wrong when the input is cut" in report.datasets[0].criteria[1].message
    )


def test_a_stage_that_is_right_by_luck_earns_nothing_though_the_job_crashed(tmp_path, local):
    lucky = script("""
        import os, sys
        if int(os.environ["mapreduce_job_maps"]) <= 2:
            print(*sys.stdin.read().split(), sep="\\n")
    """)
    problem = fruit_problem(tmp_path, WORDS)
    scripts = LAST_STAGE_CRASHES | {"words.py": lucky}
    assert on_sample(problem.with_settings(vary_schedules=False), scripts, local).passed
    report = grade_with(problem, scripts, local)
    assert (report.verdict, earned(report)) == ("runtime_error", [])
    assert report.diagnosable.failure.script == "count.py"


def test_a_report_that_has_lost_its_details_earns_the_same(tmp_path, local, monkeypatch):
    monkeypatch.setattr("worker.grading.grade.DETAIL_BYTES", 0)
    report = grade_with(fruit_problem(tmp_path, WORDS + SEEN, settings=ONCE), RIGHT, local)
    assert [each.name for each in report.datasets[0].criteria] == ["words"]
    assert (report.verdict, earned(report)) == ("accepted", EVERYTHING)


def test_a_stage_has_a_comparison_of_its_own(tmp_path, local):
    backwards = RIGHT | {"words.py": RIGHT["words.py"].replace(b"split()", b"split()[::-1]")}
    strict = on_sample(fruit_problem(tmp_path / "a", WORDS, settings=ONCE), backwards, local)
    assert strict.passed == ["sample"]
    assert strict.criteria[0].diff.reordered
    loose = fruit_problem(tmp_path / "b", WORDS + 'compare = { order = "any" }', settings=ONCE)
    assert on_sample(loose, backwards, local).verdict == "accepted"


@pytest.mark.parametrize(
    ("stage", "scripts"),
    [
        ('mapper = "m1.py"\nrepeat = { rounds = 2 }', ["m1.py"]),
        ('mapper = "m#.py"\nchain = {}', ["m1.py", "m2.py"]),
    ],
)
def test_a_stages_counters_cover_its_rounds_or_its_chain_alone(stage, scripts, tmp_path, local):
    stages = STAGES.replace(
        '[[stage]]\nname = "count"',
        f'[[stage]]\nname = "again"\n{stage}\n[[stage]]\nname = "count"',
    )
    given = DATASETS.replace("points = 4", 'criteria = { seen = { expected = "seen.txt" } }')
    solution = RIGHT | dict.fromkeys(scripts, words_mapper())
    problem = fruit_problem(
        tmp_path,
        SEEN + 'stage = "again"',
        {"seen.txt": "Fruit,Seen,18\r\n"},
        settings=ONCE,
        stages=stages,
        datasets=given,
        reference=solution,
    )
    assert on_sample(problem, solution, local).verdict == "accepted"
    wrong = on_sample(problem, solution | {"m1.py": script(COPY)}, local)
    assert "expected 18" in wrong.criteria[0].message


def test_a_students_own_pipeline_must_name_the_graded_stage(tmp_path, local):
    problem = fruit_problem(tmp_path, WORDS, settings=f"{ONCE}\n[own_pipeline]")
    named = RIGHT | {"pipeline.toml": STAGES.encode()}
    assert on_sample(problem, named, local).passed == ["sample", "sample/words"]
    unnamed = RIGHT | {"pipeline.toml": STAGES.replace('name = "words"', "").encode()}
    report = on_sample(problem, unnamed, local)
    assert report.passed == ["sample"]
    assert "no stage named `words`" in report.criteria[0].message


def test_a_hidden_dataset_shows_only_the_verdicts_that_have_points(tmp_path, local):
    leaking = RIGHT | {"words.py": words_mapper(printed="word[::-1] if len(word) > 9 else word")}
    problem = fruit_problem(tmp_path, WORDS + SEEN + PLACING, settings=ONCE)
    report = grade_with(problem, leaking, local)
    assert HIDDEN_WORD in report.datasets[1].criteria[0].model_dump_json()
    shown = report.without_hidden_details()
    assert shown.datasets[1].model_dump(exclude_none=True) == {
        "name": "hidden",
        "visible": False,
        "verdict": "wrong_answer",
        "output_verdict": "wrong_answer",
        "criteria": ({"name": "words", "verdict": "wrong_answer", "has_points": True},),
    }
    assert earned(shown) == earned(report) == ["sample", "sample/words"]


def test_checkers_get_the_criteria(tmp_path, local):
    whole = """
        def read(name): return open(f"_criteria.{name}").read()
        same = read("words.actual") == read("words.expected")
        print("accept" if same else "reject", read("placing.actual")[:10], sep="\\n")
    """
    near = """
        import sys
        actual, expected = (int(open(path).read().split(",")[2]) for path in sys.argv[1:3])
        print("accept" if abs(actual - expected) <= 1 else "reject")
    """
    problem = fruit_problem(
        tmp_path,
        f'{WORDS}{PLACING}{SEEN}compare = {{ checker = "near.py" }}',
        {"whole.py": script(whole), "near.py": script(near)},
        settings=f'{ONCE}\n[compare]\nchecker = "whole.py"',
    )
    one_less = RIGHT | {"words.py": words_mapper(f"if word != 'kiwi': {COUNTING}")}
    report = on_sample(problem, one_less, local)
    assert (report.verdict, report.message) == ("accepted", "part-00000")
    report = on_sample(problem, RIGHT | {"words.py": words_mapper("pass", "'fig'")}, local)
    assert (report.output_verdict, report.criteria[2].verdict) == ("wrong_answer", "wrong_answer")


MRJOB = """
    from mrjob.job import MRJob

    class Count(MRJob):
        JOBCONF = {{"mapreduce.job.reduces": {reducers}}}

        def mapper(self, _, line):
            for word in line.split():
                self.increment_counter("Fruit", "Seen", {amount})
                yield word, 1

        def reducer(self, word, ones):
            yield word, sum(ones)

    if __name__ == "__main__":
        Count.run()
"""


def test_an_mrjob_jobs_counters_and_part_files_are_graded(tmp_path, local):
    right = {"job.py": script(MRJOB.format(reducers=2, amount=1))}
    settings = f'kind = "mrjob"\n{ONCE}'
    problem = fruit_problem(tmp_path, SEEN + PLACING, settings=settings, stages="", reference=right)
    assert on_sample(problem, right, local).verdict == "accepted"
    wrong = on_sample(problem, {"job.py": script(MRJOB.format(reducers=1, amount=2))}, local)
    assert wrong.output_verdict == "accepted"
    assert wrong.criteria[0].message == "Counter Fruit/Seen is 18, expected 9."
    assert "belongs in part-00001, and is in part-00000" in wrong.criteria[1].message


def test_a_criterions_own_comparison_reads_mrjobs_rows_as_json(tmp_path, local):
    right = {"job.py": script(MRJOB.format(reducers=1, amount=1).replace("sum(ones)", "[1, 2]"))}
    given = DATASETS.replace("points = 4", 'criteria = { placing = { expected = "placed.txt" } }')
    words = ("fig", "kiwi", "lime", "pear", "plum")
    problem = fruit_problem(
        tmp_path,
        PLACING + 'compare = { order = "any" }',
        {"placed.txt": "".join(f'part-00000\t"{word}"\t[1,2]\n' for word in words)},
        settings=f'kind = "mrjob"\n{ONCE}',
        stages="",
        datasets=given,
        reference=right,
    )
    assert on_sample(problem, right, local).verdict == "accepted"
