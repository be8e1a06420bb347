"""What cannot be run as it was written is refused, and what is run otherwise gets a warning."""

import textwrap

import pytest

from tests.support.mrjob_jobs import MAPPER, REDUCER, job, line_of, sums_problem
from tests.support.problems import grade_with, grading_tools

_FORGED = "import os\nos.write(3, b'\\nmapgrade-job:{\"job\": 7}\\n')"


def steps(text):
    return job(MAPPER, REDUCER, f"def steps(self):\n    return {text}")


def with_setting(setting):
    return job(setting, MAPPER, REDUCER)


def findings_of(files, folder, engine):
    problem = sums_problem(folder)
    return grading_tools(problem, engine)[0].build(problem, files).findings


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (job(MAPPER, main="Job.run"), "without launching its job"),
        (job(MAPPER, main=_FORGED), "No mrjob job was found"),
        (job(MAPPER, main="while True: Job.run()"), "more than one job"),
        (job(MAPPER.replace("mapper", "map")), "has no steps"),
        (steps("[MRStep(mapper=self.mapper), MRStep(reducer_cmd='wc')]"), "Step 2: `reducer_cmd`"),
        (steps("[MRStep(mapper=self.mapper, mapper_pre_filter='grep a')]"), "shell command"),
        (steps("[JarStep('a.jar')]"), "`jar` step"),
        (steps("[SparkStep(self.mapper)]"), "`spark` step"),
        (steps("[MRStep(mapper=self.mapper)] * 101"), "at most 100"),
        (steps("[MRStep(mapper=self.mapper, jobconf={'mapred.map.tasks': 30})] * 40"), "1,200"),
        (with_setting("PARTITIONER = 'my.ByYear'"), "`my.ByYear` is not available"),
        (with_setting("HADOOP_INPUT_FORMAT = 'my.Xml'"), "`my.Xml` is not available"),
        (with_setting("JOBCONF = {'mapred.reduce.tasks': 'two'}"), "must be a whole number"),
        (with_setting("JOBCONF = {'stream.num.map.output.key.fields': 0}"), "cannot be `0`"),
        (with_setting("JOBCONF = {'textinputformat.record.delimiter': ';'}"), "be honoured"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_job_that_cannot_be_honoured_is_refused(files, words, tmp_path, local):
    (finding,) = findings_of(files, tmp_path, local)
    assert finding.blocks
    assert words in finding.message


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (with_setting("JOBCONF = {'mapreduce.job.reduces': 500}"), "gets 32"),
        (with_setting("JOBCONF = {'mapred.text.key.comparator.options': '-nr'}"), "ignores"),
        (with_setting("FILES = ['mine.txt']"), "`mine.txt`"),
        (job(MAPPER, REDUCER.replace("reducer", "combiner")), "does not run its combiner"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_setting_with_another_effect_gets_a_warning(files, words, tmp_path, local):
    (finding,) = findings_of(files, tmp_path, local)
    assert finding.severity == "warning"
    assert words in finding.message


@pytest.mark.parametrize(
    "files",
    [
        job(MAPPER, REDUCER.replace("reducer", "reduce")),
        job(MAPPER, main=f"{textwrap.dedent(REDUCER)}Job.run()"),
        job(MAPPER + textwrap.indent(REDUCER, "    ")),
        job(MAPPER, REDUCER, REDUCER),
        steps("[MRStep(mapper=self.mapper)]"),
    ],
    ids=["misspelt", "outside", "within", "replaced", "left-out"],
)
def test_a_method_that_never_runs_gets_a_warning(files, tmp_path, local):
    (finding,) = findings_of(files, tmp_path, local)
    assert (finding.code, finding.blocks) == ("unused-method", False)
    assert finding.line == line_of(files, "def reduce")


def test_a_method_that_another_calls_gets_none(tmp_path, local):
    helper = REDUCER.replace("reducer", "reduce_all")
    files = job(MAPPER, helper, "def reducer(self, *given):\n    return self.reduce_all(*given)")
    assert not findings_of(files, tmp_path, local)


def test_a_syntax_error_is_left_to_the_checks(tmp_path, local):
    report = grade_with(sums_problem(tmp_path), job("def mapper(self"), local)
    assert report.verdict == "rejected"
    assert [finding.code for finding in report.findings] == ["syntax"]
