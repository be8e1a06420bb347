"""Lists of submissions show points, lateness and the one that counts."""

from core.db.assignments import Override
from tests.support.factories import make_assignment, make_item, make_submission, make_team
from tests.support.own_work import after, graded, texts
from tests.support.pages import soup


def listed(page):
    """By submission's id, its points, its lateness and whether it counts."""
    rows = {}
    for row in soup(page).select(".history tbody tr, .own-submissions a.item.quiet"):
        address = (row if row.name == "a" else row.a)["href"]
        found = row.select(".scored, .late, .counts-for-mark")
        rows[int(address.rpartition("/")[2])] = sorted(each.get_text() for each in found)
    return rows


def test_history_shows_points_and_which_one_counts(either_portal):
    portal = either_portal
    item = make_item(portal, make_assignment(portal, due_at=after(hours=-3), late_percent=20))
    first = graded(portal, item, failed=["hidden"], created_at=after(days=-1))
    best = graded(portal, item)
    waiting = make_submission(portal, portal.user_id("student"), item)
    late = "1 day late, 20% off"
    own = {waiting.id: [late], best.id: [late, "8 of 10", "counts"], first.id: ["4 of 10"]}
    student, history = portal.visitor("student"), f"{portal.course.url}/submissions"
    assert listed(student.get(history)) == listed(student.get(portal.problem.url)) == own

    trial = graded(portal, item, "assistant")
    assert listed(portal.visitor("assistant").get(history)) == own | {trial.id: [late, "8 of 10"]}
    portal.add(Override(item_id=item.id, user_id=portal.user_id("student"), points=1, reason="x"))
    for visitor in (student, portal.visitor("assistant")):
        assert listed(visitor.get(history))[best.id] == [late, "8 of 10"]


def test_withheld_results_give_neither_points_nor_the_one_that_counts(portal, student, instructor):
    item = make_item(portal, make_assignment(portal, hidden_results="withheld"))
    worse, better = graded(portal, item, failed=["hidden"]), graded(portal, item)
    history = f"{portal.course.url}/submissions"
    for path in (history, portal.problem.url):
        assert listed(student.get(path)) == {worse.id: ["4 of 4"], better.id: ["4 of 4"]}
    assert listed(instructor.get(history))[better.id] == ["10 of 10", "counts"]


def test_pages_lose_and_repeat_no_row_while_uploads_arrive(portal, instructor):
    item = make_item(portal, make_assignment(portal))
    ids = [make_submission(portal, portal.user_id("student"), item).id for _ in range(55)][::-1]

    def follow(page, label):
        return instructor.get(soup(page).find("a", string=label)["href"])

    first = instructor.get(f"{portal.course.url}/submissions?item={item.id}&who=stud")
    make_submission(portal, portal.user_id("student"), item)
    make_submission(portal, portal.user_id("classmate"), item)
    second = follow(first, "Older")
    assert [*listed(first), *listed(second)] == ids
    assert texts(second, ".history-pages .muted") == ["52–56 of 56"]
    assert listed(follow(second, "Newer")) == listed(first)
    assert texts(follow(second, "Newest"), ".history-pages .muted") == ["1–50 of 56"]


def test_staff_find_what_a_teammate_sent_for_a_student(portal, instructor):
    item = make_item(portal, make_assignment(portal, team_size=2))
    ids = [portal.user_id("student"), portal.user_id("classmate")]
    graded(portal, item)
    shared = graded(portal, item, team=make_team(portal, item.assignment, "Pair", ids))
    search = f"{portal.course.url}/submissions?item=&who="
    assert list(listed(instructor.get(f"{search}classmate"))) == [shared.id]
    assert "No submission is here" in instructor.get(f"{search}nobody").text
