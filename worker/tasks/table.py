"""What a worker does for each table of queued work. Mail is sent in batches, by `worker.mail`."""

from core.db.grading import Diagnosis, ProblemVersion, Run
from core.db.similarity import SimilarityReport
from core.db.tryouts import Tryout
from core.db.work import Work
from worker.runtime.slot import Task
from worker.tasks.diagnose_run import diagnose_run
from worker.tasks.grade_run import grade_run
from worker.tasks.prepare_version import prepare_version
from worker.tasks.report_similarity import report_similarity
from worker.tasks.run_tryout import run_tryout

TABLES: dict[type[Work], Task] = {
    Run: grade_run,
    Diagnosis: diagnose_run,
    ProblemVersion: prepare_version,
    SimilarityReport: report_similarity,
    Tryout: run_tryout,
}
