"""How a job's script is started, what its tasks see, and where its crashes are placed."""

import gzip
import io

import pytest

from core.uploads.selection import select
from core.uploads.unpack import Source
from tests.support.mrjob_jobs import MAPPER, REDUCER, ROWS, SAMPLE, job, line_of, sums_problem
from tests.support.problems import grade_with
from tests.support.pythons import every_python
from tests.support.slow import slow


def assert_accepted(report):
    assert report.verdict == "accepted", (report.findings, report.datasets)


@slow
@every_python
def test_a_job_runs_and_crashes_in_place_on_every_python(version, tmp_path, local):
    problem = sums_problem(tmp_path, f'python = "{version}"')
    imports = "import mrjob.hadoop, mrjob.inline, mrjob.local\nJob.run()"
    report = grade_with(problem, job("SORT_VALUES = True", MAPPER, REDUCER, main=imports), local)
    assert_accepted(report)
    assert report.python.startswith(f"{version}.")
    files = job(MAPPER.replace("int(number)", "{number}"), REDUCER)
    assert grade_with(problem, files, local).datasets[0].failure.line == line_of(files, "{number}")


@pytest.mark.parametrize(
    "main",
    [
        "print('start', flush=True)\ntry: Job.run()\nfinally: print('took 1 s', flush=True)",
        "sys.argv[1:] = ['-r', 'hadoop', 'C:/data/mine.txt']\nJob.run()",
        """
        sys.stdout = open('result.txt', 'w')
        with Job(args=['in.txt']).make_runner() as runner:
            runner.run()
            print(max(runner.cat_output()))
        """,
    ],
)
def test_a_main_block_may_do_more_than_run(main, tmp_path, local):
    assert_accepted(grade_with(sums_problem(tmp_path), job(MAPPER, REDUCER, main=main), local))


def test_a_script_may_be_handed_in_under_the_name_of_the_library(tmp_path, local):
    problem = sums_problem(tmp_path)
    upload = Source("mrjob.py", io.BytesIO(job(MAPPER, REDUCER)["job.py"]))
    files = select([upload], problem.manifest.upload_rules).scripts
    assert_accepted(grade_with(problem, files, local))


def test_the_arguments_may_be_changed_before_mrjob_is_imported(tmp_path, local):
    source = b"import sys\nsys.argv += ['-r', 'inline']\nprint('hello')\n"
    files = {"job.py": source + job(MAPPER, REDUCER)["job.py"]}
    assert_accepted(grade_with(sums_problem(tmp_path), files, local))


def test_a_package_may_have_the_name_of_an_input(tmp_path, local):
    tables = SAMPLE.replace("in.txt", "fruit")
    problem = sums_problem(
        tmp_path, 'program.args = ["{input}"]', files={"fruit": ROWS}, tables=tables
    )
    files = job(MAPPER, REDUCER, main="import fruit.names\nopen(sys.argv[1])\nJob.run()")
    assert_accepted(grade_with(problem, files | {"fruit/names.py": b"FIG = 1\n"}, local))


@slow
def test_many_steps_get_no_more_than_ten_times_one_tasks_time(tmp_path, local):
    burning = """
        def burn(self):
            import time
            while time.process_time() < 0.3: pass
        def steps(self):
            return [MRStep(mapper_init=self.burn)] * 60
    """
    report = grade_with(sums_problem(tmp_path, "limits.cpu_seconds = 0.5"), job(burning), local)
    assert report.verdict == "time_limit"
    assert "5 s of CPU time together" in report.datasets[0].failure.message


def test_old_spellings_work(tmp_path, local):
    old = """
        def configure_options(self):
            super(Job, self).configure_options()
            self.add_passthrough_option('--times', type='int', default=0)
        def add(self, key, values):
            from mrjob.compat import get_jobconf_value
            assert get_jobconf_value('mapred.reduce.tasks') == '1'
            self.increment_counter('keys', 'seen')
            yield key, self.options.times * sum(values)
        def steps(self):
            return [self.mr(self.mapper, self.add)]
    """
    problem = sums_problem(tmp_path, 'program.args = ["--times", "1"]')
    report = grade_with(problem, job(MAPPER, old), local)
    assert_accepted(report)
    assert report.details.flow.stages[0].tasks[-1].counters == {"keys: seen": 3}


def test_each_dataset_has_the_steps_that_its_values_ask_for(tmp_path, local):
    doubling = """
        def configure_args(self):
            super().configure_args()
            self.add_passthru_arg('--rounds', type=int)
        def steps(self):
            twice = [MRStep(mapper=lambda key, value: [(key, 2 * value)])]
            return [MRStep(mapper=self.mapper, reducer=self.reducer)] + twice * self.options.rounds
    """
    hidden = '[[dataset]]\nname = "{}"\ninput = "in.txt"\nexpected = "2.txt"\nvalues.rounds = {}\n'
    tables = f"{SAMPLE}values.rounds = 0\n{hidden.format('once', 1)}{hidden.format('often', 777)}"
    files = {"2.txt": '"fig"\t40\n"pear"\t80\n"plum"\t14\n'}
    args = 'program.args = ["--rounds", "{rounds}"]'
    problem = sums_problem(tmp_path, args, files=files, tables=tables)
    report = grade_with(problem, job(MAPPER, REDUCER, doubling), local)
    assert [each.verdict for each in report.datasets] == ["accepted", "accepted", "runtime_error"]
    assert "778 steps" in report.datasets[2].failure.message
    assert "778" not in report.without_hidden_details().model_dump_json()


def test_an_input_that_is_a_file_argument_is_not_mapped(tmp_path, local):
    weighted = """
        def configure_args(self):
            super().configure_args()
            self.add_file_arg('--weight')
        def reducer(self, key, values):
            yield key, sum(values) * int(open(self.options.weight).read())
    """
    tables = SAMPLE.replace('"in.txt"', '{ rows = "in.txt", weight = "data/w.txt" }')
    args = 'program.args = ["{rows}", "--weight", "{weight}"]'
    problem = sums_problem(tmp_path, args, files={"data/w.txt": "1"}, tables=tables)
    assert_accepted(grade_with(problem, job(MAPPER, weighted), local))


def test_mapper_raw_gets_its_file_unpacked(tmp_path, local):
    raw = """
        def mapper_raw(self, path, uri):
            assert uri.endswith('in.txt.gz')
            for line in open(path):
                yield line.split()[0], int(line.split()[1])
    """
    files = {"in.txt.gz": gzip.compress(ROWS.encode())}
    problem = sums_problem(tmp_path, files=files, tables=SAMPLE.replace("in.txt", "in.txt.gz"))
    assert_accepted(grade_with(problem, job(raw, REDUCER), local))


@pytest.mark.parametrize(
    ("members", "text", "method"),
    [
        ([MAPPER, REDUCER.replace("sum(values)", "1 / 0")], "1 / 0", "reducer"),
        ([MAPPER.replace("key, int(number)", "key, 1, 2"), REDUCER], "key, 1, 2", "mapper"),
        (["def mapper(self, line):\n    yield line, 1"], "def mapper", "mapper"),
        (["def steps(self):\n    return [MRStep(mapper=self.mappr)]"], "self.mappr", "steps"),
    ],
)
def test_a_crash_is_placed_in_its_method_whatever_catches_it(
    members, text, method, tmp_path, local
):
    files = job(*members, main="try: Job.run()\nexcept BaseException: pass")
    failure = grade_with(sums_problem(tmp_path), files, local).datasets[0].failure
    assert (failure.script, failure.line) == ("job.py", line_of(files, text))
    assert f"That was in `{method}`." in failure.message
    assert "/packages/" not in failure.stderr


def test_an_option_that_the_job_lacks_is_named(tmp_path, local):
    problem = sums_problem(tmp_path, 'program.args = ["--least", "2", "-z"]')
    failure = grade_with(problem, job(MAPPER, REDUCER), local).datasets[0].failure
    assert failure.message.startswith("mrjob refused")
    assert "(unrecognized arguments: --least -z)" in failure.message
    assert "add_passthru_arg" in failure.message


@pytest.mark.parametrize(
    ("expected", "verdict"),
    [
        ('["é/",1]\t{"b":1e-5,"a":[]}', "accepted"),
        ('["é/",1.0]\t{"b":1e-5,"a":[]}', "wrong_answer"),
    ],
)
def test_the_spelling_of_json_does_not_count(expected, verdict, tmp_path, local):
    once = "def reducer(self, key, values):\n    yield ('é/', 1), {'a': (), 'b': 0.00001}"
    assert (
        grade_with(sums_problem(tmp_path, expected=expected), job(once), local).verdict == verdict
    )
