"""A report's diagnosis, counterexample and data flow."""

import subprocess

from playwright.sync_api import expect

from tests.support.browser.actions import upload
from tests.support.problems import bundled, write_files
from tests.support.server import MAPGRADE

RIGHT = bundled("negative-reviews").reference
# No total in the sample reaches 100.
CAPPED = RIGHT | {
    "reducer_3.py": RIGHT["reducer_3.py"]
    .replace(b"{sum(", b"{min(70, sum(")
    .replace(b"group)}", b"group))}")
}


def test_a_failure_on_large_is_shrunk_and_a_key_is_followed(demo, open_page, screenshot, tmp_path):
    page = open_page(demo, "student")
    upload(
        page,
        RIGHT | {"mapper_2.py": RIGHT["mapper_2.py"].replace(b"rating)", b"product)")},
        demo.course.problem_url("negative-reviews"),
    )
    expect(page.get_by_text("It crashes on this input line")).to_be_visible()
    screenshot(page, "culprit")

    upload(page, CAPPED, demo.course.problem_url("negative-reviews"))
    expect(page.locator("h1")).to_have_text("Wrong answer")
    expect(page.get_by_text("Looking for the cause")).to_be_visible()
    expect(page.locator(".changes .added", has_text="min(70")).to_be_visible()
    with page.expect_download(timeout=200_000) as download:
        page.get_by_role("link", name="Download input.txt").click(timeout=200_000)
    screenshot(page, "shrunk")
    example = download.value.path()
    assert len(example.read_text().splitlines()) <= 20
    run = [MAPGRADE, "run", "negative-reviews", "--input", example]
    theirs = subprocess.check_output([*run, write_files(tmp_path, CAPPED)])
    assert theirs.split()[1] == b"70"
    assert subprocess.check_output(run).split()[1] != b"70"

    page.get_by_role("link", name="See the data flow").click()
    page.locator(".pipeline > li").nth(1).get_by_role("link", name="shuffle").click()
    screenshot(page, "flow")
    page.locator("#lines").get_by_role("link", name="TOCWDZWA07830067").first.click()
    for stage in ("join", "filter", "aggregate"):
        expect(page.locator(f".followed[data-stage={stage}]:has(mark)")).to_have_count(4)
    expect(page.locator(".followed").last.locator("pre")).to_have_text("TOCWDZWA07830067→31")
    screenshot(page, "followed")


def test_the_cause_is_named_beside_its_line(demo, open_page, screenshot):
    page = open_page(demo, "student")
    problem = bundled("movielens-favourites")
    folder = "solutions/wrong_answer/first-line-of-every-split-skipped"
    upload(
        page,
        problem.as_submission(folder),
        demo.course.problem_url("movielens-favourites"),
    )
    expect(page.locator(".why")).to_contain_text("wrong when it is cut into several splits")
    expect(page.locator(".line.noted")).to_contain_text("next(sys.stdin, None)")
    expect(page.locator(".line.noted .builtin")).to_have_text("next")
    screenshot(page, "why")
