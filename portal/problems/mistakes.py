"""What a class is getting wrong on one problem, so that a fault in the statement shows early."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from sqlalchemy import Select, Text, cast, func, select, type_coerce
from sqlalchemy.orm import Session

from core.db.grading import CourseProblem, Credit, Run, Submission
from core.db.people import CourseRole, Membership, User
from core.results.report import DatasetReport, Report, Verdict
from portal.problems.mistake_words import CAUSES, CHECKS, FAILURES, ON_HIDDEN_DATA, sentence_for

GROUPS_SHOWN = 10
_PASSED = (Verdict.ACCEPTED, Verdict.CHECKS_PASSED)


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
    examples: list[Example]
    """One for each student. Those who have nothing accepted yet come first."""
    versions: list[int] = field(default_factory=list)
    """The numbers of the versions on which it was made."""
    report: DatasetReport | None = None
    """What shows a wrong output."""

    @property
    def sentence(self) -> str:
        if self.report:
            return f"The same wrong output on {self.report.name}."
        return sentence_for(self.key)

    @property
    def unsolved(self) -> int:
        return sum(not each.is_solved for each in self.examples)


@dataclass(frozen=True)
class CommonMistakes:
    """The mistakes that were made on a problem, the commonest first."""

    tried: int
    solved: int
    """Like `tried`, a number of students."""
    in_running: list[Mistake]
    in_checks: list[Mistake]
    same_outputs: list[Mistake]

    def find(self, key: str) -> Mistake | None:
        every = (*self.in_running, *self.in_checks, *self.same_outputs)
        return next((each for each in every if each.key == key), None)


def common_mistakes(db: Session, problem: CourseProblem, only: int | None = None) -> CommonMistakes:
    """Groups students' graded runs by mistake, on every version or `only` that of one number."""
    numbers = {each.id: each.number or 0 for each in problem.published}
    numbers = {key: number for key, number in numbers.items() if only in (None, number)}
    names = _students(db, problem)
    tried: set[int] = set()
    solved = _solved_by_teammates(db, problem, numbers)
    by_code: dict[str, list[dict[int, int]]] = defaultdict(list)
    by_output: dict[str, list[dict[int, int]]] = defaultdict(list)
    versions: dict[str, set[int]] = defaultdict(set)
    rows = db.connection().execute(_alike_runs(problem, numbers)).all()
    for version_id, verdict, visible_verdict, codes, fingerprint, senders in rows:
        latest = _latest_of(senders, names)
        if not latest:
            continue
        tried.update(latest)
        if verdict == Verdict.ACCEPTED:
            solved.update(latest)
        for code in _mistakes_of(codes, verdict, visible_verdict):
            by_code[code].append(latest)
            versions[code].add(numbers[version_id])
        if fingerprint:
            by_output[fingerprint].append(latest)

    def mistake(key: str, latest: dict[int, int]) -> Mistake:
        examples = [Example(names[who], at, who in solved) for who, at in latest.items()]
        examples.sort(key=lambda each: (each.is_solved, -each.submission_id))
        return Mistake(key, examples, sorted(versions[key]))

    found = [mistake(*each) for each in _commonest_first(by_code)]
    shared = [each for each in _commonest_first(by_output)[:GROUPS_SHOWN] if len(each[1]) > 1]
    return CommonMistakes(
        tried=len(tried),
        solved=len(solved & tried),
        in_running=[each for each in found if each.key not in CHECKS],
        in_checks=[each for each in found if each.key in CHECKS],
        same_outputs=_with_reports(db, [mistake(*each) for each in shared]),
    )


def _students(db: Session, problem: CourseProblem) -> dict[int, str]:
    query = select(User.id, User.name).join(Membership, Membership.user_id == User.id)
    query = query.filter_by(course_id=problem.course_id, role=CourseRole.STUDENT, is_dropped=False)
    return dict(db.connection().execute(query).all())


def _alike_runs(
    problem: CourseProblem, version_ids: Collection[int]
) -> Select[Any, Any, Any, Any, Any, Any]:
    """Builds the query for each group of runs that ended alike, with who sent which as one text.

    Reading a row for each run would take most of the page's time.
    """
    verdicts = (type_coerce(Run.verdict, Text), type_coerce(Run.visible_verdict, Text))
    alike = (Run.version_id, *verdicts, cast(Run.codes, Text), Run.fingerprint)
    sender = cast(Submission.id, Text) + " " + cast(Submission.user_id, Text)
    query = select(*alike, func.aggregate_strings(sender, " ")).join(Run.submission)
    query = query.where(Submission.problem_id == problem.id, Run.version_id.in_(version_ids))
    return query.where(Run.is_current, Run.verdict != Verdict.SYSTEM_ERROR).group_by(*alike)


def _latest_of(senders: str, students: Collection[int]) -> dict[int, int]:
    """Reads pairs of a submission's id and its sender's into each student's latest submission."""
    ids = list(map(int, senders.split()))
    return {who: at for at, who in sorted(zip(ids[::2], ids[1::2], strict=True)) if who in students}


def _solved_by_teammates(
    db: Session, problem: CourseProblem, version_ids: Collection[int]
) -> set[int]:
    query = select(Credit.user_id).distinct().join(Submission).join(Run)
    query = query.where(Submission.problem_id == problem.id, Submission.team_id.is_not(None))
    query = query.where(Credit.counts, Run.is_current, Run.version_id.in_(version_ids))
    return set(db.scalars(query.where(Run.verdict == Verdict.ACCEPTED)))


@lru_cache(maxsize=1024)
def _mistakes_of(codes: str, verdict: str, visible_verdict: str | None) -> tuple[str, ...]:
    """Lists a run's findings, and its failure too unless one of them is the cause."""
    found: list[str] = json.loads(codes)
    failure = ON_HIDDEN_DATA + verdict if visible_verdict in _PASSED else verdict
    if failure in FAILURES and not CAUSES.keys() & found:
        found.append(failure)
    return tuple(found)


def _commonest_first(groups: dict[str, list[dict[int, int]]]) -> list[tuple[str, dict[int, int]]]:
    merged = [(key, _merged(each)) for key, each in groups.items()]
    return sorted(merged, key=lambda pair: (-len(pair[1]), pair[0]))


def _merged(groups: list[dict[int, int]]) -> dict[int, int]:
    if len(groups) == 1:
        return groups[0]
    latest: dict[int, int] = {}
    for group in groups:
        for who, at in group.items():
            if at > latest.get(who, 0):
                latest[who] = at
    return latest


def _with_reports(db: Session, outputs: Iterable[Mistake]) -> list[Mistake]:
    """Gives each wrong output the report of its latest submission."""
    by_latest = {max(example.submission_id for example in each.examples): each for each in outputs}
    query = select(Run.submission_id, Run.staff_report).where(Run.is_current)
    for submission_id, stored in db.execute(query.where(Run.submission_id.in_(by_latest))):
        datasets = Report.model_validate_json(stored).datasets if stored else ()
        wrong = (each for each in datasets if each.verdict_on_output is Verdict.WRONG_ANSWER)
        by_latest[submission_id].report = next(wrong, None)
    return [each for each in by_latest.values() if each.report]
