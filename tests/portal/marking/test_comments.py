"""Comments stand under their lines, stay text, and can be used again."""

from core.db.marking import Comment
from tests.support.forms import PageForm
from tests.support.marking import class_to_mark, texts
from tests.support.notebooks import notebook
from tests.support.pages import soup
from tests.support.problems import copy_scripts
from tests.support.refusals import refusal
from tests.support.scripts import RIGHT
from tests.support.written_reports import make_report, small_pdf


def test_a_comment_is_added_once_changed_and_deleted(portal, instructor):
    work = class_to_mark(portal)
    work.hand_in("student", scripts=copy_scripts("a = 1\nb = 2\nc = 3\n"))
    for _ in range(2):
        page = work.comment(instructor, "student", "<b>Use</b> `sum`", line=2, lines="2")
    shown = soup(page).select_one(".marker-comment")
    assert shown.find_previous_sibling()["id"] == "mapper.py-3"
    assert texts(page, ".marker-comment > small") == ["Lines 2 to 3 · instructor"]
    assert shown.p.decode_contents() == "&lt;b&gt;Use&lt;/b&gt; <code>sum</code>"
    assert len(soup(page).select(".commented")) == 2
    assert "past the end" in refusal(work.comment(instructor, "student", "No", lines="99"))

    paper = work.paper_url("student")
    address = f"{paper}/comments/{portal.first(Comment).id}"
    stale = PageForm(instructor, paper, address)
    PageForm(instructor, paper, address).send({"text": "Use a loop"})
    assert stale.send({"delete": "on"}).status_code == 409
    assert portal.first(Comment).text == "Use a loop"
    PageForm(instructor, paper, address).send({"delete": "on"})
    assert portal.count(Comment) == 0
    assert "Too late" in refusal(stale.send({"text": "Too late"}))  # the text is given back


def test_notebooks_go_by_cell_and_reports_by_page(portal, instructor):
    work = class_to_mark(portal)
    work.hand_in("student", scripts=RIGHT | {"job.ipynb": notebook("a = 1", "b = 2\nc = 3")})
    make_report(portal, work.item, [portal.user_id("student")], small_pdf("One", "Two"))
    last = len(soup(instructor.get(work.paper_url("student"))).select("[id^=job]"))
    work.comment(instructor, "student", "Why?", file="job.ipynb", line=last)
    paper = work.paper_url("student")
    for page in ("2", ""):
        form = PageForm(instructor, paper, f"{paper}/comments", "[name=page]")
        form.send({"text": "Unclear", "page": page})
    places = [each.place for each in portal.all(Comment)]
    assert places == ["Cell 2, line 2", "Page 2", "The whole report"]


def test_any_markers_comments_are_offered_again_the_most_used_first(portal, instructor):
    work = class_to_mark(portal)
    work.hand_in("student")
    work.hand_in("classmate")
    assistant = portal.visitor("assistant")
    for login in ("student", "classmate"):
        work.comment(assistant, login, "A naïve loop")
    work.comment(instructor, "student", "Name this loop")
    work.comment(instructor, "student", "Good")

    def offered(search):
        return texts(instructor.get(f"{work.url}/comments?search={search}"), "button span")

    assert offered("") == ["A naïve loop", "Good", "Name this loop"]
    assert offered("LOOP naive") == ["A naïve loop"]
    work.comment(instructor, "classmate", "", file="reducer.py", earlier="Good")
    assert portal.last(Comment).text == "Good"
