"""The rules that the tests themselves keep, and the factories that they build on."""

import ast
from pathlib import Path

from core.db.base import Row
from core.db.grading import Run
from tests.support.factories import (
    make_assignment,
    make_graded_run,
    make_item,
    make_student,
    make_submission,
    make_team,
)
from tests.support.marks import marks
from tests.support.ordering import SLOW_FIRST, group_of, rank_of
from tests.support.pages import heading, own_marks

TESTS = Path(__file__).parent


def imports_under(folder):
    """Each import of each module in a folder, as the module's path and a dotted name."""
    for path in folder.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = "." * node.level + (node.module or "")
                yield from ((path, f"{module}.{alias.name}") for alias in node.names)


def test_tests_import_helpers_only_from_support():
    own = [(path, name) for path, name in imports_under(TESTS) if name.startswith(("tests.", "."))]
    assert own
    assert [(path, name) for path, name in own if not name.startswith("tests.support.")] == []


def test_support_imports_no_benchmark():
    imports = list(imports_under(TESTS / "support"))
    assert imports
    assert [(path, name) for path, name in imports if name.startswith("benchmarks")] == []


def test_each_slow_name_puts_exactly_one_group_first():
    groups = {group_of(path) for path in TESTS.rglob("test_*.py")}
    first = sorted(groups, key=rank_of)[: len(SLOW_FIRST)]
    assert [group.rpartition(".")[2] for group in first] == SLOW_FIRST


def test_no_two_tables_share_an_id(either_portal):
    portal = either_portal
    item = make_item(portal, make_assignment(portal))
    make_submission(portal, portal.user_id("student"), item)
    tables = [each.class_ for each in Row.registry.mappers if issubclass(each.class_, Row)]
    ids = [row_id for table in tables for row_id in portal.ids(table)]
    assert len(set(ids)) == len(ids) > 15
    assert min(ids) > 1000


def test_sqlite_still_gives_out_the_id_of_a_deleted_row(portal, instructor):
    deleted = make_assignment(portal)
    assert "Deleted the assignment" in instructor.post(f"{deleted.url}/delete").text
    assert make_assignment(portal).id == deleted.id


def test_what_the_factories_make_is_shown_and_marked(portal, instructor, student):
    ana = make_student(portal, "ana")
    item = make_item(portal, make_assignment(portal, team_size=2))
    team = make_team(portal, item.assignment, "Red", [ana.id, portal.user_id("student")])
    invented = make_submission(portal, ana.id, item, team)
    assert make_graded_run(portal, invented, failed=["hidden"]).visible_verdict == "accepted"
    make_submission(portal, portal.user_id("classmate"), item)
    portal.work()
    assert portal.count(Run, verdict="accepted") == 1
    assert marks(instructor) == {"ana": "4", "student": "4", "classmate": "10"}
    assert heading(student.get(invented.url)) == "Wrong answer"
    assert own_marks(student.get(item.assignment.url)) == ["4 of 10"]
    assert "ana" in instructor.get(team.url).text
