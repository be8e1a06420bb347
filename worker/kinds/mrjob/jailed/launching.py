"""Takes over at the moment when a script launches its job.

Whatever the script prints before and after that moment goes to stderr. On its author's machine it
went to the terminal, and was no part of any step's output.
"""

from __future__ import annotations

import os
import sys

from .contract import TASK_VARIABLE
from .importing import import_mrjob


def adapt() -> None:
    """Adapts mrjob to the jail. mrjob's own `__init__.py` ends with a call of this."""
    output = os.dup(1)
    os.dup2(2, 1)
    import_mrjob()
    from mrjob.job import MRJob

    from .crashes import show_traceback
    from .old_names import restore_old_names

    restore_old_names()
    sys.excepthook = show_traceback
    if TASK_VARIABLE in os.environ:
        from .tasks import Task

        task = Task(os.environ[TASK_VARIABLE], output)
        # Straight to the task, which spares it one parsing of the arguments.
        MRJob.run = classmethod(lambda job_class: task.run(job_class, takes_args=False))
        MRJob.make_runner = lambda job: task.run(type(job), takes_args=True)
    else:
        from .describing import Describer

        describer = Describer(output)
        MRJob.make_runner = lambda job: describer.runner_for(job)
    MRJob.run_job = lambda job: job.make_runner().run()
