"""What a class is getting wrong on one problem, so that a fault in the statement shows early."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Select, Text, cast, func, select, type_coerce
from sqlalchemy.orm import Session

from core.db.grading import CourseProblem, Credit, Run, Submission
from core.db.people import CourseRole, Membership, User
from core.results.report import DatasetReport, Report, Verdict
from portal.problems.mistake_words import CAUSES, CHECKS, FAILURES, ON_HIDDEN_DATA, sentence_for

GROUPS_SHOWN = 8
_PASSED = (Verdict.ACCEPTED, Verdict.CHECKS_PASSED)

Sent = list[tuple[int, int]]
"""The ids of a student and of a submission of theirs, for each of some runs."""


class Example(NamedTuple):
    """A student's latest submission with one mistake."""

    name: str
    submission_id: int
    is_solved: bool


@dataclass
class Mistake:
    """A finding, a failure or one wrong output, with the students who sent it."""

    key: str
    """Its code, or the output's fingerprint."""
    latest: dict[int, int] = field(default_factory=dict)
    """Each student's latest submission with it, by their ids."""
    versions: set[int] = field(default_factory=set)
    """The numbers of the versions on which it was made."""
    report: DatasetReport | None = None
    """What shows a wrong output."""

    @property
    def sentence(self) -> str:
        if self.report:
            return f"The same wrong output on {self.report.name}."
        return sentence_for(self.key)


@dataclass(frozen=True)
class CommonMistakes:
    """The mistakes that were made on a problem, the commonest first."""

    names: dict[int, str]
    """Those of the students who have submitted, by their ids."""
    solved: set[int]
    in_running: list[Mistake]
    in_checks: list[Mistake]
    same_outputs: list[Mistake]

    def find(self, key: str) -> Mistake | None:
        every = (*self.in_running, *self.in_checks, *self.same_outputs)
        return next((each for each in every if each.key == key), None)

    def unsolved(self, mistake: Mistake) -> set[int]:
        """Those who made the mistake, and have nothing accepted yet."""
        return mistake.latest.keys() - self.solved

    def examples(self, mistake: Mistake, most: int) -> list[Example]:
        """Picks the newest submissions, first of those who have nothing accepted yet."""
        latest = mistake.latest
        students = nlargest(most, self.unsolved(mistake), key=latest.__getitem__)
        students += nlargest(most - len(students), self.solved & latest.keys(), latest.__getitem__)
        return [Example(self.names[each], latest[each], each in self.solved) for each in students]


def common_mistakes(db: Session, problem: CourseProblem, only: int | None = None) -> CommonMistakes:
    """Groups students' graded runs by mistake, on every version or `only` that of one number."""
    numbers = {
        each.id: each.number or 0 for each in problem.published if only in (None, each.number)
    }
    students = _students(db, problem)
    tried: set[int] = set()
    solved = _solved_by_teammates(db, problem, numbers)
    by_code: dict[str, Sent] = defaultdict(list)
    by_output: dict[str, Sent] = defaultdict(list)
    versions: dict[str, set[int]] = defaultdict(set)
    rows = db.connection().execute(_alike_runs(problem, numbers)).all()
    for version_id, verdict, visible_verdict, codes, listed in rows:
        sent: Sent = []
        words = iter(listed.split(","))
        for at, who, fingerprint in zip(map(int, words), map(int, words), words, strict=True):
            if who in students:
                sent.append((who, at))
                if fingerprint:
                    by_output[fingerprint].append((who, at))
        senders = dict(sent).keys()
        tried |= senders
        if verdict == Verdict.ACCEPTED:
            solved |= senders
        for code in _mistakes_of(codes, verdict, visible_verdict) if sent else ():
            by_code[code] += sent
            versions[code].add(numbers[version_id])
    found = _commonest_first(Mistake(key, _latest(by_code[key]), versions[key]) for key in by_code)
    repeated = (Mistake(key, _latest(sent)) for key, sent in by_output.items() if len(sent) > 1)
    shared = _commonest_first(each for each in repeated if len(each.latest) > 1)
    return CommonMistakes(
        names={each: students[each] for each in tried},
        solved=solved & tried,
        in_running=[each for each in found if each.key not in CHECKS],
        in_checks=[each for each in found if each.key in CHECKS],
        same_outputs=_with_reports(db, shared[:GROUPS_SHOWN]),
    )


def _students(db: Session, problem: CourseProblem) -> dict[int, str]:
    query = select(User.id, User.name).join(Membership, Membership.user_id == User.id)
    query = query.filter_by(course_id=problem.course_id, role=CourseRole.STUDENT, is_dropped=False)
    return dict(db.connection().execute(query).all())


def _alike_runs(
    problem: CourseProblem, version_ids: Collection[int]
) -> Select[int, str, str, str, str]:
    """Builds the query for each group of runs that ended alike.

    One text lists each run's submission, sender and fingerprint, since reading a row for each run
    would take most of the page's time.
    """
    verdicts = (type_coerce(Run.verdict, Text), type_coerce(Run.visible_verdict, Text))
    alike = (Run.version_id, *verdicts, cast(Run.codes, Text))
    ids = cast(Submission.id, Text) + "," + cast(Submission.user_id, Text)
    listed = func.aggregate_strings(ids + "," + func.coalesce(Run.fingerprint, ""), ",")
    query = select(*alike, listed).join(Run.submission)
    query = query.where(Submission.problem_id == problem.id, Run.version_id.in_(version_ids))
    return query.where(Run.is_current, Run.verdict != Verdict.SYSTEM_ERROR).group_by(*alike)


def _solved_by_teammates(
    db: Session, problem: CourseProblem, version_ids: Collection[int]
) -> set[int]:
    query = select(Credit.user_id).distinct().join(Submission).join(Run)
    query = query.where(Submission.problem_id == problem.id, Submission.team_id.is_not(None))
    query = query.where(Credit.counts, Run.is_current, Run.version_id.in_(version_ids))
    return set(db.scalars(query.where(Run.verdict == Verdict.ACCEPTED)))


def _mistakes_of(codes: str, verdict: str, visible_verdict: str | None) -> list[str]:
    """Lists a run's findings, and its failure too unless one of them is the cause."""
    found: list[str] = json.loads(codes)
    failure = ON_HIDDEN_DATA + verdict if visible_verdict in _PASSED else verdict
    if failure in FAILURES and not CAUSES.keys() & found:
        found.append(failure)
    return found


def _latest(sent: Sent) -> dict[int, int]:
    return dict(sorted(sent, key=itemgetter(1)))


def _commonest_first(mistakes: Iterable[Mistake]) -> list[Mistake]:
    return sorted(mistakes, key=lambda each: (-len(each.latest), each.key))


def _with_reports(db: Session, outputs: Iterable[Mistake]) -> list[Mistake]:
    """Gives each wrong output the report of its latest submission."""
    by_latest = {max(each.latest.values()): each for each in outputs}
    query = select(Run.submission_id, Run.staff_report).where(Run.is_current)
    for submission_id, stored in db.execute(query.where(Run.submission_id.in_(by_latest))):
        datasets = Report.model_validate_json(stored).datasets if stored else ()
        wrong = (each for each in datasets if each.verdict_on_output is Verdict.WRONG_ANSWER)
        by_latest[submission_id].report = next(wrong, None)
    return [each for each in by_latest.values() if each.report]
