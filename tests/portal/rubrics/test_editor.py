"""The rubric's editor."""

import pytest

from core.course import rubric_editing
from core.db.notices import AuditEntry
from core.db.rubrics import Marking, Rubric, RubricItem, RubricPart, Tick
from portal.rubrics.forms import rubric_lines
from portal.web.exceptions import FormError
from tests.support.factories import make_assignment, make_item
from tests.support.forms import PageForm
from tests.support.pages import is_preview, previewed, said, soup
from tests.support.refusals import refusal
from tests.support.rubrics import (
    graded,
    item_url,
    make_marking,
    make_rubric,
    mark_of,
    part,
    release,
    ticks_of,
)


def editor(visitor, item):
    return PageForm(visitor, item_url(item, "rubric"), item_url(item, "rubric"))


def save(visitor, item, typed):
    """Sends the form, and says yes to any preview."""
    answer = editor(visitor, item).send(typed)
    return visitor.confirm(answer) if is_preview(answer) else answer


def listed(visitor, item):
    """The titles, points and texts in the form, in its order."""
    names = ("title", "points", "text")
    fields = editor(visitor, item).fields.items()
    return [value for name, [value] in fields if value and name.partition(":")[0] in names]


@pytest.mark.parametrize(
    ("line", "starts_full", "read"),
    [
        ("1 No combiner", True, ("No combiner", -1)),
        ("1 Neat", False, ("Neat", 1)),
        ("+0,5: Neat", True, ("Neat", 0.5)),
        ("\ufeff \N{MINUS SIGN}.25\t2 passes \r\n\r\n", False, ("2 passes", -0.25)),
        ("-0 Good", True, ("Good", 0)),
    ],
)
def test_a_rubric_item_is_read_as_people_type_it(line, starts_full, read):
    assert rubric_lines(line, starts_full) == [read]


@pytest.mark.parametrize(
    "line", ["No combiner", "-1", "+-1 x", "1e3 x", "nan x", "-1 " + "x" * 201]
)
def test_a_line_without_points_and_text_is_refused(line):
    with pytest.raises(FormError, match="is no rubric item"):
        rubric_lines(line, True)


def test_a_first_part_changes_the_total_after_a_yes(portal, item, instructor):
    typed = {"title:new": "<b>Design", "out_of:new": "5", "more:new": "1 No combiner\r\n0 Neat"}
    preview = editor(instructor, item).send(typed)
    assert (previewed(preview), portal.count(Rubric)) == ([("total", "A1, copy", "10", "15")], 0)
    assert said(instructor.confirm(preview), "status") == "Saved the rubric."
    assert listed(instructor, item) == ["<b>Design", "-1", "No combiner", "0", "Neat"]
    assert "added the part “<b>Design” (out of 5" in portal.last(AuditEntry).detail
    page = portal.visitor("assistant").get(item_url(item, "rubric"))
    assert "&lt;b&gt;Design" in page.text
    assert not soup(page).select("main form")


def test_new_points_hold_for_everyone_after_the_preview(portal, item, rubric, instructor):
    [combiner] = ticks = ticks_of(rubric, "No combiner")
    make_marking(portal, item, graded(portal, "student", item), ticks=ticks)
    make_marking(portal, item, graded(portal, "classmate", item, days_late=1), ticks=ticks)
    row = editor(instructor, item).tag.select_one(f"#rubric-item-{combiner}")
    assert "In 2 markings" in row.text
    assert not is_preview(editor(instructor, item).send({f"text:{combiner}": "Lacks a combiner"}))

    preview = editor(instructor, item).send({f"points:{combiner}": "2"})
    assert [(row[0], *row[-2:]) for row in previewed(preview)] == [
        ("classmate", "11.2", "10.4"),
        ("student", "14", "13"),
    ]
    moved = [each.text for each in soup(preview).select("#mark-changes td p")]
    assert moved == ["Design 4 → 3", "Late penalty -2.8 → -2.6", "Design 4 → 3"]
    assert mark_of(portal, item, "student")[0].points == 14
    assert said(instructor.confirm(preview), "status") == "Saved the rubric. 2 marks changed."
    assert mark_of(portal, item, "student")[0].points == 13

    preview = editor(instructor, item).send({f"remove_item:{combiner}": "on"})
    assert (previewed(preview)[1][-2:], portal.count(Tick)) == (("13", "15"), 2)
    instructor.confirm(preview)
    assert (mark_of(portal, item, "student")[0].points, portal.count(Tick)) == (15, 0)


def test_a_tick_made_during_the_preview_is_shown_before_it_moves(portal, item, rubric, instructor):
    [combiner] = ticks = ticks_of(rubric, "No combiner")
    make_marking(portal, item, graded(portal, "student", item), ticks=ticks)
    preview = editor(instructor, item).send({f"points:{combiner}": "-2"})
    make_marking(portal, item, graded(portal, "classmate", item), ticks=ticks)
    assert len(previewed(instructor.confirm(preview))) == 2
    assert portal.get(RubricItem, combiner).points == -1


def test_an_arrow_keeps_what_was_typed_anywhere(portal, item, rubric, instructor):
    memory, names = ticks_of(rubric, "Holds every row in memory", "Clear names")
    save(instructor, item, {"move": f"rubric-item-{memory} up", f"text:{names}": "Names"})
    save(instructor, item, {"move": f"part-{rubric.parts[0].id} down"})
    assert [each for each in listed(instructor, item) if each[0].isalpha()] == [
        *("Style", "Names", "Useful comments"),
        *("Design", "Holds every row in memory", "No combiner"),
    ]


def test_two_editors_lose_nothing(portal, item, rubric, instructor):
    combiner, names, comments = ticks_of(rubric, "No combiner", "Clear names", "Useful comments")
    design = rubric.parts[0].id
    mine = editor(instructor, item)
    theirs = {f"text:{names}": "Theirs", f"remove_item:{comments}": "on", f"more:{design}": "3 New"}
    save(portal.visitor("admin"), item, theirs)

    answer = mine.send({f"text:{combiner}": "Mine", f"text:{comments}": "My comments"})
    assert "You had typed: My comments" in refusal(answer)
    answer = mine.on(answer).send()
    assert "changed while you had it open" in refusal(answer)
    assert said(mine.on(answer).send(), "status") == "Saved the rubric."
    texts = [each.text for each in portal.all(RubricItem)]
    assert texts == ["Mine", "Holds every row in memory", "Theirs", "New"]


def test_a_rubric_item_that_a_marker_adds_meanwhile_stops_no_save(portal, item, rubric, instructor):
    mine = editor(instructor, item)
    portal.add(RubricItem(part_id=rubric.parts[0].id, position=9, text="Added", points=-1))
    assert mine.send({f"title:{rubric.parts[0].id}": "Plan"}).status_code == 200
    assert {"Plan", "Added"} <= set(listed(instructor, item))


@pytest.mark.parametrize(
    ("ticked", "is_released", "stays"), [(None, 0, 0), ("on", 0, 1), (None, 1, 1)]
)
def test_a_new_part_opens_markings_again(
    portal, item, rubric, instructor, ticked, is_released, stays
):
    make_marking(
        portal, item, graded(portal, "student", item), ticks=ticks_of(rubric, "No combiner")
    )
    if is_released:
        release(portal, item)
    typed = {"title:new": "Tests", "out_of:new": "2"} | (
        {"stay_complete": ticked} if ticked else {}
    )
    save(instructor, item, typed)
    assert (portal.first(Marking).is_complete, portal.count(Tick)) == (stays, 1)
    assert mark_of(portal, item, "student")[0].points == (16 if stays else 10)


def test_the_next_rubric_is_neither_released_nor_marked(portal, item, rubric, instructor):
    make_marking(portal, item, graded(portal, "student", item))
    release(portal, item)
    save(instructor, item, {f"remove_part:{each.id}": "on" for each in rubric.parts})
    assert mark_of(portal, item, "student")[0].by_hand is None
    save(instructor, item, {"title:new": "Tests", "out_of:new": "2"})
    assert mark_of(portal, item, "student")[0].is_unfinished
    assert not portal.first(Rubric).is_released


def test_a_wrong_value_saves_nothing_and_keeps_the_rest(portal, item, rubric, instructor):
    [combiner] = ticks_of(rubric, "No combiner")
    for words, wrong in (
        ("Two parts are called", {"title:new": "design", "out_of:new": "1"}),
        ("the new part a title", {"more:new": "-1 Slow"}),
        ("the points of “No combiner”", {f"points:{combiner}": "lots"}),
        ("the part “Style” is out of", {f"out_of:{rubric.parts[1].id}": "-3"}),
    ):
        form = editor(instructor, item)
        refused = form.send(wrong | {f"text:{combiner}": "Kept"})
        assert words in refusal(refused)
        assert form.on(refused)[f"text:{combiner}"] == "Kept"
    assert (portal.get(RubricItem, combiner).text, portal.count(RubricPart)) == ("No combiner", 2)


def test_the_largest_rubric_can_be_saved_but_not_grown(portal, item, instructor):
    each = rubric_editing.MAX_RUBRIC_ITEMS // rubric_editing.MAX_PARTS
    lines = [(f"{number} " + "x" * 150, -1) for number in range(each)]
    parts = [part(f"P{number}", 5, *lines) for number in range(rubric_editing.MAX_PARTS)]
    first = make_rubric(portal, item, *parts).parts[0].id
    fields = editor(instructor, item).fields
    saved = instructor.post(item_url(item, "rubric"), **fields | {f"title:{first}": "Design"})
    assert said(saved, "status") == "Saved the rubric."
    for typed in ({f"more:{first}": "1 More"}, {"title:new": "More", "out_of:new": "1"}):
        assert "at most" in refusal(instructor.post(item_url(item, "rubric"), **typed))


def test_a_copy_has_the_parts_but_no_marking_and_no_release(portal, item, rubric, instructor):
    make_marking(portal, item, graded(portal, "student", item))
    release(portal, item)
    target = make_item(portal, make_assignment(portal, "A2"))
    other = portal.other_course
    foreign = make_item(portal, make_assignment(portal, course=other))
    make_rubric(portal, foreign)
    address = item_url(target, "rubric/copy")
    assert instructor.post(address, source=foreign.id).status_code == 422
    assert "Copied" in said(instructor.post(address, source=item.id), "status")
    assert "has a rubric already" in refusal(instructor.post(address, source=item.id))
    assert listed(instructor, target) == listed(instructor, item)
    assert not portal.first(Rubric, item_id=target.id).is_released
    assert portal.count(Marking) == 1
