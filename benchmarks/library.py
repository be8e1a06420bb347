"""Verifies every bundled problem on both engines, large datasets included."""

import sys
from contextlib import closing

from benchmarks.common import target
from core.settings import Settings
from problems.loader import LIBRARY, bundled_slugs, load_folder
from sandbox.streaming.choosing import open_engine
from worker.grading.datasets import DatasetMaker
from worker.grading.verify.verify import verification_steps
from worker.kinds.table import runner_for


def main() -> bool:
    settings = Settings()
    faults = 0
    for name in sys.argv[1:] or ("hadoop", "local"):
        with closing(open_engine(name, settings.cache)) as engine:
            for slug in bundled_slugs():
                problem = load_folder(LIBRARY / slug)
                runner = runner_for(problem.manifest, engine)
                data = DatasetMaker(problem, runner, settings.dataset_cache)
                found = [
                    f for step in verification_steps(problem, runner, data) for f in step.run()
                ]
                print(f"{name:<8}{slug:<22}", *found or ["sound"], flush=True)
                faults += len(found)
    return target("faults, none", faults, faults == 0)


if __name__ == "__main__":
    sys.exit(not main())
