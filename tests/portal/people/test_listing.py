"""People at the size of a large class: its pages, its filters, and what keeps them."""

from core.db.people import Membership
from tests.support.forms import PageForm
from tests.support.large_class import make_class
from tests.support.pages import said, soup


def ids_on(page):
    return [cell.contents[0] for cell in soup(page).select("tbody th + td") if cell.text.strip()]


def test_people_pages_past_100_rows_and_an_action_keeps_the_filter(either_portal):
    portal = either_portal
    user_ids = make_class(portal, 230)
    instructor = portal.visitor("instructor")
    people = f"{portal.course.url}/people"
    page, seen = instructor.get(people), []
    assert "1–100 of 234 people" in page.text
    while following := soup(page).select_one("[rel=next]"):
        seen += ids_on(page)
        page = instructor.get(following["href"])
    assert sorted(seen + ids_on(page)) == sorted(f"S{n}" for n in range(230))
    assert ids_on(instructor.get(f"{people}?page=99")) == ids_on(page)
    assert [each.text for each in soup(page).select("[name=section] option")][2:4] == [
        "Lab 2",
        "Lab 3",
    ]

    asked = "search=EMILE&section=Lab+2&course_role=student"
    page = instructor.get(f"{people}?{asked}")
    assert ids_on(page) == ["S1", "S85", "S169"]
    assert "4 people" in instructor.get(people, params={"section": " "}).text

    member = portal.course.member_url(user_ids[85])
    link = PageForm(instructor, page, f"{member}/link").send({"by": "hand"})
    assert "/welcome/" in said(link, "status")
    assert ids_on(link) == ["S1", "S85", "S169"]
    editing = instructor.get(soup(link).select_one(f'a[href^="{member}?"]')["href"])
    moved = PageForm(instructor, editing, f"{member}/details").send({"section": "Lab 3"})
    assert (moved.url.query.decode(), ids_on(moved)) == (asked, ["S1", "S169"])

    portal.change(Membership, {"user_id": user_ids[1]}, is_dropped=True)
    assert ids_on(instructor.get(f"{people}?course_role=dropped")) == ["S1"]
    assert "Nobody matches" in instructor.get(people, params={"section": "\0"}).text
