"""A problem is built in the editor, published, and solved by a student."""

from playwright.sync_api import expect

from tests.support.browser.actions import picked_files, upload
from tests.support.problems import COPY, bundled, script

COUNT = bundled("word-count").reference
# How many words occur once, twice, and so on.
SOLUTION = {
    "mapper.py": COUNT["mapper.py"],
    "reducer.py": COUNT["reducer.py"],
    "mapper_2.py": script(
        "import sys\nfor line in sys.stdin: print(line.split()[1], 1, sep='\\t')"
    ),
    "reducer_2.py": COUNT["reducer.py"],
}


def test_a_two_stage_problem_is_built_from_nothing_and_grades_a_student(
    demo, open_page, screenshot
):
    page = open_page(demo, "instructor")
    saved, tab = page.get_by_text("Saved to the draft."), page.get_by_label("Parts of the problem")
    page.get_by_role("link", name="New problem").click()
    page.get_by_label("Title").fill("Counts of counts")
    screenshot(page, "author-new")
    page.get_by_role("button", name="Create").click()

    page.get_by_label("Statement, in Markdown").fill("How many words occur **n** times?")
    expect(page.locator("#preview strong")).to_have_text("n")
    page.get_by_role("button", name="Save").click()
    expect(saved).to_be_visible()
    screenshot(page, "author-statement")

    tab.get_by_role("link", name="Stages").click()
    page.get_by_role("button", name="Add stage").click()
    new = page.locator("#new")
    expect(new.get_by_label("Mapper", exact=True)).to_have_value("mapper_2.py")
    new.get_by_text("More inputs, keys").click()
    new.get_by_label("Sort by").fill("numbers")
    page.get_by_role("button", name="Add stage").click()
    expect(page.get_by_role("alert")).to_contain_text("“Sort by” should be key options")
    screenshot(page, "author-stages")
    new.get_by_label("Sort by").fill("-k1,1n")
    page.get_by_role("button", name="Add stage").click()
    expect(page.locator(".pipeline > li")).to_have_count(2)
    expect(page.locator(".pipeline")).to_contain_text("sort -k1,1n")

    tab.get_by_role("link", name="Rules").click()
    page.get_by_label("May import", exact=False).first.fill("sys")
    page.get_by_label("Memory (MB)").fill("64")
    page.get_by_role("button", name="Save").click()
    expect(saved).to_be_visible()
    screenshot(page, "author-rules")

    tab.get_by_role("link", name="Datasets").click()
    from_windows = b"\xef\xbb\xbf" + b"a " * 10 + b"\r\nb c b c\r\nd"
    for number, (name, text) in enumerate([("sample", from_windows), ("secret", b"x y y\n")]):
        new.get_by_label("Name", exact=True).fill(name)
        new.locator("[type=file]").set_input_files(picked_files({"my words.txt": text}))
        page.get_by_role("button", name="Add dataset").click()
        expect(page.get_by_role("link", name="/my_words.txt")).to_have_count(number + 1)
    screenshot(page, "author-datasets")

    tab.get_by_role("link", name="Verify and publish").click()
    expect(page.get_by_text("The draft is not complete yet")).to_be_visible()
    tab.get_by_role("link", name="Solutions").click()
    for name, verdict in (("reference", "Accepted"), ("careless", "Wrong answer")):
        page.get_by_label("Name", exact=True).fill(name)
        page.get_by_label("The verdict that it must get").select_option(label=verdict)
        page.get_by_label("Scripts, or a zip").set_input_files(picked_files(SOLUTION))
        page.get_by_role("button", name="Upload").click()
        expect(page.locator(".item .strong", has_text=name)).to_be_visible()
    screenshot(page, "author-solutions")

    tab.get_by_role("link", name="Verify and publish").click()
    page.get_by_role("button", name="Verify and publish").click()
    expect(page.get_by_text("Failed verification, so not published")).to_be_visible()
    expect(page.get_by_text("but is accepted")).to_be_visible()
    screenshot(page, "author-verify")
    student = open_page(demo, "student")
    assert student.goto(demo.course.problem_url("counts-of-counts")).status == 404

    tab.get_by_role("link", name="Solutions").click()
    page.get_by_label("Name", exact=True).fill("careless")
    page.get_by_label("The verdict that it must get").select_option(label="Wrong answer")
    page.get_by_label("Scripts, or a zip").set_input_files(
        picked_files({"reducer_2.py": script(COPY)})
    )
    page.get_by_role("button", name="Upload").click()
    expect(page.get_by_text("which Undo brings back")).to_be_visible()
    tab.get_by_role("link", name="Files").click()
    screenshot(page, "author-files")
    page.get_by_role("link", name="Preview as a student").click()
    expect(page.get_by_text("64 MB of memory")).to_be_visible()
    page.get_by_role("link", name="Back to editing").click()
    page.get_by_role("button", name="Verify and publish").click()
    expect(page.get_by_text("Published as version 1")).to_be_visible()
    assert student.request.get(demo.course.problem_url("counts-of-counts")).status == 404
    with page.expect_navigation():
        page.get_by_role("button", name="Open for practice").click()

    upload(student, SOLUTION, demo.course.problem_url("counts-of-counts"))
    expect(student.locator("h1")).to_have_text("Accepted")
    student.get_by_role("link", name="Counts of counts").click()
    with student.expect_download() as download:
        student.get_by_role("link", name="expected.txt").click()
    assert download.value.path().read_text() == "1\t1\n2\t2\n10\t1\n"
    student.goto(demo.course.problem_url("movielens-favourites"))
    screenshot(student, "problem-stages")
