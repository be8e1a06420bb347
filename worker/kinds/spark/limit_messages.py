"""Says which limit a Spark program met, and what to look for."""

from core.jobs.limits import LINE_MB, Limits
from sandbox.jail.program import Ending
from sandbox.spark.jail import MOST_TASKS


def explain_limit(ending: Ending, limits: Limits) -> str:
    """Words any ending but a good one or a crash."""
    too_much = f"more than {limits.output_mb:,} MB"
    return {
        Ending.MEMORY: (
            f"It needed more than {limits.memory_mb:,} MB of memory. Look for a `collect` of much "
            "data, a `groupByKey` with a very large group, or a list that grows with the input."
        ),
        Ending.CPU: (
            f"It used more than {limits.cpu_seconds:g} s of CPU time, over its driver and all its "
            "tasks. Look for a loop that never ends, an action that runs once for each record or "
            "key, or data that is worked out again and again for want of `cache`."
        ),
        Ending.IDLE: (
            f"It did nothing for {limits.idle_seconds:g} s. Take out any sleep and any wait for "
            "input, and end every thread and stream that it starts."
        ),
        Ending.WALL: (
            f"It was still running after {limits.wall_seconds:g} s. Take out any sleep, and stop "
            "every stream once it has read its input."
        ),
        Ending.OUTPUT: (
            f"It wrote or printed {too_much} or {limits.output_lines:,} lines. Look for a join "
            "that pairs every row with every other, or printing in a loop that never ends."
        ),
        Ending.STDERR: (
            f"It wrote {too_much} to stderr, where the prints of tasks go too. Take out the "
            "debugging output."
        ),
        Ending.LINE: f"Its answer has a line longer than {LINE_MB} MB. Write one record to a line.",
        Ending.DISK: (
            "Its files and shuffles filled the space that a program has. Look for a join that "
            "pairs every row with every other, and reduce the data before it is shuffled."
        ),
        Ending.FILES: (
            "It made too many files or sockets. Use fewer partitions, and do not use `partitionBy` "
            "on a column with many values."
        ),
        Ending.TASKS: (
            f"It had more than {MOST_TASKS} threads and processes at once. Leave it to Spark to "
            "run tasks."
        ),
    }[ending]
