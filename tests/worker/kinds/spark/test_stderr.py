"""What is shown of a PySpark program's stderr."""

from sandbox.jail.program import Ending, ScriptRun
from sandbox.spark.reply import Reply
from worker.kinds.spark.built import PythonBuilt
from worker.kinds.spark.stderr import shown_stderr

OF_A_CANCELLED_TASK = b"""Traceback (most recent call last):
  File "/cache/spark/python/pyspark/daemon.py", line 87, in worker
    outfile.flush()
BrokenPipeError: [Errno 32] Broken pipe
"""


def test_a_worker_whose_task_was_cancelled_is_not_heard():
    script_run = ScriptRun("program", "job.py", Ending.CRASH, OF_A_CANCELLED_TASK + b"mine\n")
    assert shown_stderr(PythonBuilt({"job.py": b""}, ["job.py"]), Reply(script_run)) == "mine"
