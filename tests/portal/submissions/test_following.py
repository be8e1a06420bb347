"""Following a key, or a row of a diff, through the data flow."""

import pytest

from core.db.work import Lane
from portal.submissions.following import follow, key_in, other_keys
from tests.support.factories import make_problem
from tests.support.pages import heading, soup
from tests.support.problems import UNSOLVED, copy_problem, copy_scripts, reference, script

LINES = [
    "New York\t1",
    "Toy Story 2\t4",
    "apple \t3",
    "a·b\t5",
    "12\t7",
    "120\t0.12",
    "no\\xa0break\t2",
    "cafe\u0301\t6",
    '"Z\\u00fcrich"\t8',
    "V Kohli,MS Dhoni\t9",
]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("New·York", 0),
        (" New York ", 0),
        ("New·York→17", 0),
        ("changed\tNew·York→17\tNew·York→18", 0),
        ("New·York,·17", 0),
        ("('New·York',·17)", 0),
        ("NEW·YORK→17", 0),
        ("Toy·Story·2", 1),
        ("apple·→3", 2),
        ("a·b", 3),
        ("12", 4),
        ("12,7.50", 4),
        ('{"id":·12,·"n":·3}', 4),
        ("no<U+00A0>break→2", 6),
        ("caf<U+00E9>→6", 7),
        ('["Zürich",·8]', 8),
        ('{"bowler":·"MS·Dhoni",·"batsman":·"V·Kohli",·"runs":·9}', 9),
    ],
)
def test_a_key_or_a_row_finds_its_line_as_a_diff_shows_it(typed, line):
    found = follow(key_in(typed, LINES), LINES)

    assert ["".join(pieces) for pieces in found.lines] == [LINES[line]]


@pytest.mark.parametrize("typed", ["", " ", "→", "<U+D800>", "<U+110000>", "[", '"' * 4000, "(\\"])
def test_odd_text_is_a_key_or_none(typed):
    key = key_in(typed, LINES)
    assert len(key.encode()) <= 200


def test_a_value_that_became_the_key_leads_to_the_key_that_it_came_under():
    shuffled = ["7\tToy Story", "7\t4.5", "8\tHeat"]
    assert other_keys("Toy Story", [follow("Toy Story", shuffled)]) == ["7"]
    assert other_keys("7", [follow("7", shuffled)]) == []


def followed(page):
    return [len(each.select("mark")) for each in soup(page).select(".followed")]


def test_a_key_copied_from_the_diff_works_in_the_data_flow(portal, student, tmp_path):
    make_problem(portal, "towns", copy_problem(tmp_path / "p", rows="New York\t1\nRome\t2\n"))
    shouting = "import sys\nprint(sys.stdin.read().upper(), end='')"
    submission = student.hand_in("towns", copy_scripts(reducer=shouting))
    portal.work(Lane.SAMPLE)
    rows = soup(student.get(submission.url)).select(".diff tbody tr")
    assert rows
    for row in rows:
        assert all(followed(student.get(row.a["href"])))
        copied = row.select_one(".expected, .actual").get_text()
        assert all(followed(student.get(f"{submission.url}/flow", params={"key": copied})))


def test_a_hidden_datasets_rows_lead_nowhere(portal, instructor):
    losing = "import sys\nsys.stdout.writelines(r for r in sys.stdin if 'M' not in r)"
    submission = instructor.hand_in("copy", copy_scripts(losing))
    portal.work(Lane.SAMPLE)
    page = soup(instructor.get(submission.url))
    assert page.select(".diff tbody tr")
    assert not page.select(".diff a")


def test_a_shrunken_example_has_a_flow_of_its_own(portal, student, tmp_path):
    rows = "".join(f"{'k' * 1000}{at:04}\t1\n" for at in range(1100)) + "lost\t1\n"
    problem = copy_problem(tmp_path / "p", rows=rows, files=reference(), tables=UNSOLVED)
    make_problem(portal, "large", problem)
    losing = script("import sys\nsys.stdout.writelines(r for r in sys.stdin if 'lost' not in r)")
    submission = student.hand_in("large", copy_scripts() | {"mapper.py": losing})
    portal.work()
    example = soup(student.get(submission.url)).select(".why")[-1]
    flow = student.get(example.select_one("a.button")["href"])
    assert heading(flow) == "Data flow on the small example"
    assert followed(student.get(example.select_one(".diff a")["href"]))[:2] == [1, 0]
    assert soup(student.get(submission.url)).select(".code .keyword")  # the colouring stays
