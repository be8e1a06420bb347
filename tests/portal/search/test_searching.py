"""Every search for people finds them however the name is typed, on both databases."""

import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from core.db.people import CourseRole, Membership, User
from portal.audit.log import Topic, named, record
from portal.search.words import has_words, words_of
from tests.support.assignments import assign
from tests.support.factories import enrol

PAGES = (
    ("{course}/gradebook", "search"),
    ("{course}/people", "search"),
    ("/admin/accounts", "search"),
    ("/admin/audit", "search"),
    ("/admin/audit", "who"),
)
SEARCHES = {
    "Chloé Müller": ["CHLOÉ", "muller", "Mu\u0308ller", " müller,  chloe "],
    unicodedata.normalize("NFD", "Zoë Nguyễn"): ["zoë", "nguyen ZOE"],
    "Łukasz Sørensen": ["lukasz sorensen", "SØRENSEN"],
    "Jörg Weiß": ["weiss", "WEI\u1e9e"],
    "\u0130lkay Y\u0131ld\u0131z": ["ilkay yildiz", "YILDIZ \u0130LKAY"],
    "Seán O’Brien-Lee": ["o'brien lee"],
    "Дмитрий Ёлкин": ["елкин ДМИТРИЙ"],
}


def test_every_search_ignores_case_accents_and_the_order_of_words(either_portal):
    emails = {name: f"person{number}@example.edu" for number, name in enumerate(SEARCHES)}
    with either_portal.services.session.begin() as db:
        for name, email in emails.items():
            user = User(name=name, email=email)
            db.add(
                Membership(
                    course_id=either_portal.course.id,
                    user=user,
                    role=CourseRole.STUDENT,
                    student_id=f"Id-{email}",
                )
            )
            record(db, None, Topic.ACCOUNTS, f"Added {named(user)}", about=[user])
    admin = either_portal.visitor("admin")
    assign(admin)  # or the gradebook lists nobody
    wanted = {typed: [name] for name, searches in SEARCHES.items() for typed in searches}
    wanted |= {"PERSON0@": ["Chloé Müller"], "chloe weiss": [], "%": [], "_": [], "a\0": []}
    for path, field in PAGES:
        found = {}
        for typed in wanted:
            page = admin.get(path.format(course=either_portal.course.url), params={field: typed})
            assert page.status_code == 200
            found[typed] = [name for name in SEARCHES if name in page.text]
        assert (path, found) == (path, wanted)


def test_a_course_is_searched_only_by_the_ids_that_it_knows(portal):
    enrol(portal, portal.user_id("student"), course=portal.other_course, student_id="X2027")
    admin = portal.visitor("admin")
    paths = (f"{portal.course.url}/people", f"{portal.other_course.url}/people", "/admin/accounts")
    found = ["student@example.edu" in admin.get(f"{path}?search=x2027").text for path in paths]
    assert found == [False, True, True]


@given(st.lists(st.text(st.characters(categories=["Lu", "Ll"]), min_size=1), min_size=1))
def test_a_name_is_found_by_its_own_words_in_any_case_form_and_order(words):
    typed = " ".join(reversed(words))
    for variant in (typed.upper(), typed.lower(), unicodedata.normalize("NFD", typed)):
        assert has_words(" ".join(words), words_of(variant))
