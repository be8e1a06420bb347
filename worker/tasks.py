"""What a worker does for each kind of row. Mail is sent in batches, by `worker.mail`."""

from core.db.grading import Diagnosis, ProblemVersion, Run
from core.db.similarity import SimilarityReport
from core.db.work import Work
from worker.diagnoses import diagnose_run
from worker.prepare import prepare_version
from worker.runs import grade_run
from worker.similarity_reports import report_similarity
from worker.slot import Task

TABLES: dict[type[Work], Task] = {
    Run: grade_run,
    Diagnosis: diagnose_run,
    ProblemVersion: prepare_version,
    SimilarityReport: report_similarity,
}
