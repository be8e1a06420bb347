"""A chain is set in the editor, published, and solved with two jobs and with three."""

from playwright.sync_api import expect

from tests.support.browser.actions import click, picked_files, upload
from tests.support.browser.dropping import drop
from tests.support.problems import COPY, bundled, script, write_files

COUNT = bundled("word-count").reference
BY_COUNT = script("import sys\nfor line in sys.stdin: print(line.split()[1], 1, sep='\\t')")
# How many words occur once, twice, and so on.
TWO_JOBS = {
    "map1.py": COUNT["mapper.py"],
    "reduce1.py": COUNT["reducer.py"],
    "map2.py": BY_COUNT,
    "reduce2.py": COUNT["reducer.py"],
}
THREE_JOBS = TWO_JOBS | {
    "combine1.py": COUNT["reducer.py"],
    "Map3 (1).py": script(COPY).replace(b"/usr/bin/env python3", b"/usr/bin/python3"),
    "reduce3.py": script(COPY),
    "notes.py": b"",
}


def test_a_chain_from_the_editor_accepts_solutions_of_two_lengths(
    demo, open_page, screenshot, tmp_path
):
    page = open_page(demo, "instructor")
    tab = page.get_by_label("Parts of the problem")
    new = page.locator("#new")
    page.get_by_role("link", name="New problem").click()
    page.get_by_label("Title").fill("Any length")
    click(page, "Create")
    page.get_by_label("Statement, in Markdown").fill("Hand in any number of jobs.")
    click(page, "Save")
    expect(page.get_by_text("Saved to the draft.")).to_be_visible()

    tab.get_by_role("link", name="Stages").click()
    for label, name in (("Mapper", "map"), ("Combiner", "combine"), ("Reducer", "reduce")):
        new.get_by_label(label).first.fill(f"{name}#.py")
    new.get_by_text("A chain of jobs").click()
    new.get_by_label("Run as many jobs").check()
    new.get_by_label("Scripts that may be left out").fill("combine#.py")
    new.get_by_label("Last job’s sorting").fill("-k1,1n")
    new.get_by_label("Jobs, at most").fill("many")
    click(page, "Add stage")
    expect(page.get_by_role("alert")).to_contain_text("“Jobs, at most”")
    screenshot(page, "chain-stage")
    new.get_by_label("Jobs, at most").fill("4")
    click(page, "Add stage")
    expect(page.locator(".pipeline")).to_contain_text("a chain of up to 4 jobs")

    tab.get_by_role("link", name="Datasets").click()
    words = picked_files({"words.txt": b"a " * 10 + b"\nb c b c\nd\n"})
    new.locator("[type=file]").set_input_files(words)
    click(page, "Add dataset")
    expect(page.get_by_text("Added the dataset to the draft")).to_be_visible()
    tab.get_by_role("link", name="Solutions").click()
    page.get_by_label("Scripts, or a zip").set_input_files(picked_files(TWO_JOBS))
    click(page, "Upload")
    expect(page.get_by_text("Saved reference to the draft")).to_be_visible()
    tab.get_by_role("link", name="Verify and publish").click()
    click(page, "Verify and publish")
    expect(page.get_by_text("Published as version 1")).to_be_visible()
    with page.expect_navigation():
        click(page, "Open for practice")

    student = open_page(demo, "student")
    address = demo.course.problem_url("any-length")
    upload(student, TWO_JOBS, address)
    expect(student.locator("h1")).to_have_text("Accepted")
    expect(student.locator(".pipeline > li")).to_have_count(2)

    student.goto(address)
    drop(student, write_files(tmp_path / "work", THREE_JOBS))
    expect(student.locator(".picked li")).to_have_count(len(THREE_JOBS))
    screenshot(student, "chain-problem")
    click(student, "Submit for grading")
    expect(student.locator("h1")).to_have_text("Accepted")
    expect(student.locator(".pipeline > li")).to_have_count(3)
    expect(student.get_by_text("Not run: work/notes.py")).to_be_visible()
    screenshot(student, "chain-result")
