"""What a class is getting wrong on one problem, so that a fault in the statement shows early."""

from collections import defaultdict
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.db.grading import ProblemVersion, Run, Submission
from core.db.people import User
from core.results.report import DatasetReport, Report, Verdict

GROUPS_SHOWN = 10

Authors = dict[int, tuple[str, int]]
"""The people who made one mistake, by id: the name of each, and their latest such submission."""


@dataclass(frozen=True)
class SameOutput:
    """People whose programs printed the same wrong output."""

    authors: Authors
    report: DatasetReport


@dataclass(frozen=True)
class CommonMistakes:
    """The mistakes that were made on one version of a problem, the commonest first."""

    tried: set[int]
    solved: set[int]
    """Like `tried`, the ids of people."""
    findings: dict[str, Authors]
    """By the finding's code."""
    same_outputs: list[SameOutput]


def common_mistakes(db: Session, version: ProblemVersion) -> CommonMistakes:
    """Groups a version's graded runs by their findings, and by their wrong output."""
    columns = (Run.id, Run.verdict, Run.codes, Run.fingerprint, Submission.id, User.id, User.name)
    query = select(*columns).join(Run.submission).join(Submission.user).order_by(Run.id)
    query = query.where(Run.version_id == version.id, Run.is_current, Run.verdict.is_not(None))
    tried = set()
    solved = set()
    by_code: dict[str, Authors] = defaultdict(dict)
    by_output: dict[str, Authors] = defaultdict(dict)
    example_runs = {}
    for run_id, verdict, codes, fingerprint, submission_id, user_id, name in db.execute(query):
        tried.add(user_id)
        if verdict is Verdict.ACCEPTED:
            solved.add(user_id)
        for code in codes:
            by_code[code][user_id] = (name, submission_id)
        if fingerprint:
            by_output[fingerprint][user_id] = (name, submission_id)
            example_runs[fingerprint] = run_id
    findings = {code: by_code[code] for code in _commonest_first(by_code)}
    return CommonMistakes(tried, solved, findings, _same_outputs(db, by_output, example_runs))


def _same_outputs(
    db: Session, by_output: dict[str, Authors], example_runs: dict[str, int]
) -> list[SameOutput]:
    """Picks the commonest outputs that several people share, each with a report that shows it."""
    shared = [output for output in _commonest_first(by_output) if len(by_output[output]) > 1]
    output_by_run = {example_runs[output]: output for output in shared[:GROUPS_SHOWN]}
    query = select(Run.id, Run.staff_report).where(Run.id.in_(output_by_run))
    reports = {run_id: Report.model_validate_json(text or "") for run_id, text in db.execute(query)}
    return [
        SameOutput(by_output[output], _first_wrong(reports[run_id]))
        for run_id, output in output_by_run.items()
    ]


def _commonest_first(authors: dict[str, Authors]) -> list[str]:
    return sorted(authors, key=lambda key: -len(authors[key]))


def _first_wrong(report: Report) -> DatasetReport:
    return next(each for each in report.datasets if each.verdict_on_output is Verdict.WRONG_ANSWER)
