"""A kill from outside of any process of a PySpark program leaves its answer as it was."""

import signal

import pytest

from tests.support.kills import PYTHON_WAITS, killing
from tests.support.slow import slow
from tests.support.spark_runs import pyspark

pytestmark = slow

# What it writes after catching the exception would be a wrong answer, and no crash.
IN_A_TASK = """
try:
    rows = sc.parallelize(["right"], 1).map(lambda row: wait() or row).collect()
except Exception:
    rows = ["wrong"]
open(out, "w").write(rows[0])
"""
IN_THE_DRIVER = 'wait(); open(out, "w").write(sc.parallelize(["right"]).first())'
BETWEEN_JOBS = """
rows = sc.parallelize(["right"], 1).map(str)
rows.collect(); wait()
open(out, "w").write(rows.collect()[0])
"""


def itself(process):
    return process


def fork_server(driver):
    return driver.parent()


def jvm(worker):
    return next(each for each in worker.parents() if each.name() == "java")


@pytest.mark.parametrize(
    ("body", "victim", "number"),
    [
        pytest.param(IN_A_TASK, itself, signal.SIGKILL, id="worker"),
        pytest.param(IN_A_TASK, lambda worker: worker.parent(), signal.SIGTERM, id="daemon"),
        pytest.param(IN_THE_DRIVER, itself, signal.SIGTERM, id="driver"),
        pytest.param(IN_THE_DRIVER, fork_server, signal.SIGKILL, id="fork server"),
        pytest.param(IN_A_TASK, jvm, signal.SIGTERM, id="jvm"),
    ],
)
def test_the_answer_outlasts_a_kill(body, victim, number, shared_spark):
    with killing(number, victim=victim):
        outcome = shared_spark.run(pyspark(PYTHON_WAITS + body))
    assert outcome.output, outcome.result
    assert outcome.output.read_text() == "right"


def daemon(driver):
    return next(each for each in fork_server(driver).children() if each != driver)


def idle_worker(driver):
    return daemon(driver).children()[-1]


def relay(driver):
    return next(each for each in jvm(driver).children() if each != fork_server(driver))


@pytest.mark.parametrize("victim", [idle_worker, daemon, relay])
def test_the_answer_outlasts_a_kill_between_two_jobs(victim, shared_spark):
    with killing(signal.SIGKILL, victim=victim, goes_on=True):
        outcome = shared_spark.run(pyspark(PYTHON_WAITS + BETWEEN_JOBS))
    assert outcome.output, outcome.result
    assert outcome.output.read_text() == "right"
