"""Every table. Importing this defines them all."""

from core.db import drafts, forms, marking, rubrics, written_reports  # noqa: F401
from core.db.grading import Diagnosis, ProblemVersion, Run
from core.db.notices import Mail
from core.db.similarity import SimilarityReport
from core.db.tryouts import Tryout
from core.db.work import Work

WORK_TABLES: tuple[type[Work], ...] = (
    Run,
    Mail,
    Diagnosis,
    ProblemVersion,
    SimilarityReport,
    Tryout,
)
"""Within a lane, a slot tries them in this order, after the lane's usual one."""
