"""How much disk the extra runs of a talkative solution take."""

import os
import threading
from contextlib import contextmanager, suppress

from core.jobs.limits import MB
from tests.support.problems import copy_problem, grade_with, grading_tools, script
from worker.grading.diagnosis.diagnose import diagnose
from worker.grading.diagnosis.failed_case import OUTPUT_BYTES

PRINTED_MB = 60
FLOOD = f"""
    import sys
    for row in sys.stdin:
        sys.stdout.write(row)
        for number in range({PRINTED_MB} * 50):
            print(f"z{{number}}", "x" * 10_000, sep="\\t")
"""


def size_of(folder):
    sizes = {}
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):
                status = os.lstat(os.path.join(parent, name))
                sizes[status.st_ino] = status.st_size
    return sum(sizes.values())


@contextmanager
def sizes_seen(engine):
    sizes = [0]
    is_over = threading.Event()

    def watch():
        while not is_over.wait(0.01):
            sizes.append(size_of(engine.workspace.path))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield sizes
    finally:
        is_over.set()
        watcher.join()


def test_diagnosis_gives_up_on_a_mapper_that_prints_far_more_than_it_reads(tmp_path, local):
    problem = copy_problem(tmp_path)
    passes_on = "import sys\nsys.stdout.writelines(sys.stdin)"
    scripts = {"mapper.py": script(FLOOD), "reducer.py": script(passes_on)}
    report = grade_with(problem, scripts, local)
    assert report.diagnosable
    with sizes_seen(local) as sizes:
        diagnosed = diagnose(problem, scripts, report, *grading_tools(problem, local, tmp_path))
    assert diagnosed.verdict == "wrong_answer"
    assert 0 < max(sizes) < OUTPUT_BYTES + MB


def test_other_schedules_take_no_more_room_than_one_run(tmp_path, local):
    filters = "import sys\nsys.stdout.writelines(row for row in sys.stdin if row[0] != 'z')"
    scripts = {"mapper.py": script(FLOOD), "reducer.py": script(filters)}
    with sizes_seen(local) as sizes:
        assert grade_with(copy_problem(tmp_path), scripts, local).verdict == "accepted"
    assert MB < max(sizes) < 2.5 * PRINTED_MB * MB
