"""The gradebook's totals, averages, order, flags and filters."""

from datetime import timedelta
from statistics import mean

from sqlalchemy import event

from core.db.base import now
from core.db.people import Membership
from core.db.similarity import Penalty
from tests.support.assignments import LATE, assign
from tests.support.factories import (
    make_assignment,
    make_graded_run,
    make_student,
    make_submission,
)
from tests.support.large_class import make_class, make_marked_items
from tests.support.marks import exported
from tests.support.pages import soup
from tests.support.rubrics import make_marking, make_rubric, ticks_of

MARKS = "td:not(.section-name)"


def rows_of(page, part="tbody"):
    """The texts of each row's marks and totals, by the row's heading."""
    return {
        next(row.th.stripped_strings): [" ".join(td.text.split()) for td in row.select(MARKS)]
        for row in soup(page).select(f".gradebook {part} tr")
    }


def number(text):
    return None if text in ("–", "") else float(text.split()[-1])


def fill(portal, tmp_path, size):
    """Gives a class marks in A1, which has two problems, and in A2, which has one."""
    user_ids = make_class(portal, size)
    first = make_assignment(portal, due_at=now() - timedelta(days=2), late_percent=15)
    make_marked_items(portal, tmp_path, first, ["One", "Two"], user_ids)
    make_marked_items(portal, tmp_path, make_assignment(portal, "A2"), ["Three"], user_ids)
    return user_ids


def test_totals_and_averages_agree_with_the_export(either_portal, tmp_path):
    portal = either_portal
    user_ids = fill(portal, tmp_path, 120)
    portal.change(Membership, {"user_id": user_ids[0]}, is_dropped=True)
    instructor = portal.visitor("instructor")
    unopened = assign(instructor, title="Exam", opens_at="")
    instructor.post(unopened.item.override_url(user_ids[1]), points="9", reason="Sat early")
    gradebook = f"{portal.course.url}/gradebook"
    first, second = instructor.get(gradebook), instructor.get(f"{gradebook}?page=2")
    shown = rows_of(first) | rows_of(second)
    rows = exported(instructor)
    assert len(rows) == len(shown) == 121
    for title, at in (("A1", 2), ("A2", 3), ("Total", 5)):
        points = {row["Name"]: number(row[title]) for row in rows}
        assert {name: number(cells[at]) for name, cells in shown.items()} == points
        given = [each for each in points.values() if each is not None]
        assert (
            rows_of(second, "tfoot")["Average"][at]
            == f"{round(mean(given), 2):g} over {len(given)}"
        )
    assert "all 121 enrolled students" in first.text

    lab = instructor.get(f"{gradebook}?section=Lab+2")
    totals = [number(cells[-1]) for cells in rows_of(lab).values()]
    assert rows_of(lab, "tfoot")["Average"][-1] == f"{round(mean(totals), 2):g} over 10"
    assert "the 10 students whom the filter keeps" in lab.text


def test_every_column_sorts_the_whole_class_and_keeps_the_filter(portal, instructor, tmp_path):
    fill(portal, tmp_path, 110)
    start = instructor.get(f"{portal.course.url}/gradebook?search=example")
    name, student_id, section, total, *others = soup(start).select(".sorter")
    assert [each.split()[0] for each in rows_of(start)][15:18] == ["Ada", "bo", "bo"]
    for at, link in ((-1, total), (0, others[0]), (2, others[2])):
        page = instructor.get(link["href"])
        rest = instructor.get(soup(page).select_one("[rel=next]")["href"])
        assert rest.url.params["search"] == "example"
        points = [number(cells[at]) for cells in (rows_of(page) | rows_of(rest)).values()]
        given = sorted((each for each in points if each is not None), reverse=True)
        assert points == given + [None] * (112 - len(given))
    turned = instructor.get(soup(page).select_one("[aria-sort=descending] a")["href"])
    assert number(next(iter(rows_of(turned).values()))[2]) == given[-1]
    assert soup(turned).select_one(".filters [name=sort]")["value"].startswith("assignment-")

    def first_cells(link, selector):
        return [each.text for each in soup(instructor.get(link["href"])).select(selector)]

    assert first_cells(student_id, "tbody th small")[8:12] == ["S8", "S9", "S10", "S11"]
    assert list(dict.fromkeys(first_cells(section, "tbody .section-name")))[8:10] == [
        "Lab 9",
        "Lab 10",
    ]
    assert first_cells(name, "tbody th a")[0].startswith("Zoë")


def test_flags_have_a_key_and_a_filter_and_a_mark_shows_its_parts(portal, instructor):
    item = assign(instructor, **LATE).item
    rubric = make_rubric(portal, item)
    early = {"created_at": now() - timedelta(days=5)}
    logins = ("late", "overridden", "penalised", "unmarked", "outdated")
    ids = {login: make_student(portal, login).id for login in logins}
    for login, user_id in ids.items():
        submission = make_submission(portal, user_id, item, **({} if login == "late" else early))
        make_graded_run(portal, submission, ["hidden"])
        if login not in ("unmarked", "overridden"):
            make_marking(portal, item, submission, ticks=ticks_of(rubric, "No combiner"))
    make_graded_run(portal, make_submission(portal, ids["outdated"], item, **early))
    instructor.post(item.override_url(ids["overridden"]), points="12", reason="Viva")
    portal.add(Penalty(item_id=item.id, user_id=ids["penalised"], percent=50))

    gradebook = f"{portal.course.url}/gradebook"
    page = instructor.get(gradebook)
    assert rows_of(page) == {
        "classmate": ["–", "–"],
        "late": ["L 6.4", "6.4"],
        "outdated": ["! 14", "! 14"],
        "overridden": ["O 12", "12"],
        "penalised": ["P 4", "4"],
        "student": ["–", "–"],
        "unmarked": ["? 4", "? 4"],
    }
    assert rows_of(page, "tfoot")["Average"][0] == "? ! 8.08 over 5"
    assert "1 student marked on work that no longer counts" in page.text
    kept = [list(rows_of(instructor.get(link["href"]))) for link in soup(page).select(".key a")]
    assert kept == [["classmate", "student"], *([login] for login in logins)]

    parts = soup(instructor.get(soup(page).select_one("td a:has(.late)")["href"]))
    assert [each.text for each in parts.select(".mark-parts td")] == [
        *("4 of 10", "4 of 5", "0 of 3", "-1.6", "6.4 of 18")
    ]
    assert parts.select_one('#one-mark a[href^="/submissions/"]')


def test_a_larger_class_takes_no_more_queries(portal, instructor, tmp_path):
    def queries():
        made = []

        def note(*_):
            made.append(1)

        event.listen(portal.services.database, "before_cursor_execute", note)
        assert "Average" in instructor.get(f"{portal.course.url}/gradebook?sort=total").text
        event.remove(portal.services.database, "before_cursor_execute", note)
        return len(made)

    fill(portal, tmp_path, 3)
    few = queries()
    for login in "abcdef":
        user_id = make_student(portal, login).id
        make_graded_run(
            portal, make_submission(portal, user_id, portal.assignment(title="A2").item)
        )
    assert queries() == few
