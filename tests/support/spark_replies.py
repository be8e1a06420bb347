"""An invented run of an iterative PySpark program, for tests of the data flow that need no JVM."""

from itertools import count

from sandbox.jail.program import Ending, ScriptRun
from sandbox.spark.reply import CallSite, Job, Reply, Stage
from worker.kinds.spark.built import PythonBuilt
from worker.kinds.spark.flow import flow_of

LOOP = b"""links = sc.textFile(source).map(parse).groupByKey().cache()
pages = links.count()  # <b>all</b> of them
for _ in range(100):
    shares = links.join(ranks).flatMap(spread)
    ranks = shares.reduceByKey(add).mapValues(damped)
    ranks.count()
ranks.map(as_row).saveAsTextFile(out)
"""


def looping_flow(rounds):
    """The data flow of `LOOP`, whose last job fails."""
    numbers = count()

    def stage(call, line, state="succeeded", **amounts):
        return Stage(next(numbers), CallSite(call, "job.py", line), 2, state, True, **amounts)

    shuffled = {"shuffle_read_bytes": 700, "shuffle_write_bytes": 900, "shuffle_write_records": 4}
    read = stage("groupByKey", 1, input_records=1200, input_bytes=48_000, shuffle_write_bytes=9000)
    jobs = [[read, stage("count", 2, shuffle_read_bytes=9000)]]
    for _ in range(rounds):
        shuffles = [stage("join", 4, **shuffled), stage("reduceByKey", 5, **shuffled)]
        jobs.append([*shuffles, stage("count", 6, shuffle_read_bytes=900)])
    jobs.append([stage("saveAsTextFile", 7, "failed", shuffle_read_bytes=900)])
    listed = [Job(at, own[-1].site, own[-1].state, own) for at, own in enumerate(jobs, 1)]
    script_run = ScriptRun("program", "job.py", Ending.CRASH, b"", cpu_seconds=21.5)
    reply = Reply(script_run, jobs=listed, job_count=len(listed))
    return flow_of(PythonBuilt({"job.py": LOOP}, ["job.py"]), "sample", reply, b"120 pages\n")
