"""Reads the marks that an instructor exports, and confirms regrades."""

import csv
import io
import re


def exported(instructor, name="marks.csv"):
    """The rows of an export of the first course. `name` may end in a query."""
    response = instructor.get(f"{instructor.course.url}/export/{name}")
    assert response.status_code == 200, response.text
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def marks(instructor, column="A1"):
    """One column of marks.csv, by the student's name."""
    return {row["Name"]: row[column] for row in exported(instructor)}


def confirm_regrade(instructor, assignment):
    """Presses Confirm on the page of the first item's regrade, and returns the answer."""
    path = assignment.item.regrade_url
    seen = re.search(r'name="seen" value="(.*?)"', instructor.get(path).text)[1]
    return instructor.post(f"{path}/settle", action="apply", seen=seen)
