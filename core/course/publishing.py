"""Makes a sound version of a problem the current one, and carries assignments' points over."""

from collections.abc import Mapping
from itertools import count

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.changes import MarkWatch, lock_marks
from core.course.points import dataset_ids, set_points, worth_by_id
from core.db.assignments import Assignment, Item
from core.db.grading import CourseProblem, ProblemVersion


def assignments_with(db: Session, problem: CourseProblem) -> list[Assignment]:
    """Lists the assignments that hold the problem, and locks the course to keep it so."""
    lock_marks(db, problem.course_id)
    return list(db.scalars(select(Assignment).where(Assignment.items.any(problem_id=problem.id))))


def publish(db: Session, version: ProblemVersion, old_names: Mapping[str, str]) -> None:
    """Gives the version its number. `old_names` has the former name of each renamed dataset.

    In each assignment, a dataset that goes on keeps its points and a new one takes the problem's.
    """
    problem = version.problem
    items = db.scalars(select(Item).filter_by(problem_id=problem.id)).all()
    worth_before = {
        item: worth_by_id(item, problem.current) if problem.published else {} for item in items
    }
    ids = _ids_in(version, old_names)
    version.outline = {name: each | {"id": ids[name]} for name, each in version.outline.items()}
    version.number = max((each.number or 0 for each in problem.published), default=0) + 1
    db.flush()
    db.expire(problem, ["published"])
    for item, before in worth_before.items():
        outline = version.outline
        set_points(item, {name: before.get(ids[name], outline[name]["points"]) for name in outline})


def publish_if_nothing_moves(
    db: Session, version: ProblemVersion, old_names: Mapping[str, str]
) -> None:
    """Publishes the version, unless that would move a mark or a total, which staff must confirm."""
    watch = MarkWatch(db, assignments_with(db, version.problem))
    with db.begin_nested() as savepoint:
        publish(db, version, old_names)
        if watch.changes():
            savepoint.rollback()


def _ids_in(version: ProblemVersion, old_names: Mapping[str, str]) -> dict[str, str]:
    """The id of each of its datasets. One that was removed and is back has its former id again."""
    published = version.problem.published
    current = dataset_ids(published[-1]) if published else {}
    former = {name: own for each in published for name, own in dataset_ids(each).items()}
    used = {own for each in published for own in dataset_ids(each).values()}
    ids = {
        name: current[old_names.get(name, name)]
        for name in version.outline
        if old_names.get(name, name) in current
    }
    for name in version.outline:
        if name in ids:
            continue
        if name in former and former[name] not in ids.values():
            ids[name] = former[name]
        else:
            ids[name] = _new_id(name, used)
    return ids


def _new_id(name: str, used: set[str]) -> str:
    """An id that no dataset has had: the name itself if that is free."""
    if name not in used:
        return name
    # No name has a space, so none of these is the id of a dataset that goes by its name.
    numbered = (f"{name} {number}" for number in count(2))
    return next(each for each in numbered if each not in used)
