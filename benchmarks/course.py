"""Times the pages of a course with 1,000 students and 20,000 submissions, and its export.

Requests go through the whole application. The release's gradebook takes turns with them. One
item's attempts change before each request. A *first* request finds no earlier count to use again.
"""

import sys
from functools import partial

from benchmarks.common import at_most, median_costs, median_seconds, run_parts
from benchmarks.large_course import portal_with
from benchmarks.released import RELEASE, released_portal
from core.course.counting import kept_count
from portal.app import tune_garbage_collector

_SOLO = "/assignments/1/items/1"
_TEAMWORK = "/assignments/2/items/3"
_FOR_EVERYBODY = ("", "/submissions", "/assignments/1", "/assignments/2", "/problems/word-count")
_FOR_STUDENTS = (f"{_SOLO}/feedback",)
_FOR_STAFF = (
    "/people",
    "/gradebook",
    "/gradebook?show=late",
    "/gradebook?sort=total&order=descending",
    "/students/5",
    "/export",
    "/export?format=canvas.csv",
    "/submissions?who=5",
    "/assignments/2?show=leaderboards",
    "/assignments/2/teams",
    "/assignments/2/teams/1",
    "/problems/word-count/mistakes",
    "/problems/word-count/edit",
    "/similarity",
    "/marking",
    f"{_SOLO}/marking",
    f"{_TEAMWORK}/marking",
    f"{_SOLO}/marking/students/5",
    f"{_SOLO}/rubric",
    f"{_SOLO}/release",
)
_ELSEWHERE = ("/courses", "/submissions/1", "/admin/accounts", "/admin/audit", "/admin/queues")
PAGES = [
    *(("student", f"/courses/1{end}") for end in (*_FOR_EVERYBODY, *_FOR_STUDENTS)),
    *(("admin", f"/courses/1{end}") for end in (*_FOR_EVERYBODY, *_FOR_STAFF)),
    *(("admin", path) for path in _ELSEWHERE),
]
EXPORT = ("admin", "/courses/1/export/marks.csv")
# The release works out the whole class's marks only to filter by them, and otherwise those of 50.
RELEASED_WHOLE = "/courses/1/gradebook?show=late"
RELEASED_FIRST_PAGE = "/courses/1/gradebook"


def pages() -> bool:
    with portal_with(100) as small, portal_with(1000) as usual, released_portal(1000) as released:
        tune_garbage_collector()
        ours = {f"{who} {path}": partial(usual.visit, who, path) for who, path in PAGES}
        theirs = {path: partial(released, path) for path in (RELEASED_WHOLE, RELEASED_FIRST_PAGE)}
        costs = median_costs(ours | theirs, 9, usual.change_an_attempt)
        seconds = {name: cost.wall for name, cost in costs.items()}
        first = median_costs(ours, 5, kept_count.cache_clear)
        print(f"\n{'':<62}{'ms':>6}{'first':>7}{'queries at 100':>16}{'at 1,000':>10}")
        growth = 0
        for name, page in zip(ours, PAGES, strict=True):
            few, many = small.visit(*page), usual.visit(*page)
            growth = max(growth, many - few)
            times = f"{1000 * seconds[name]:>6.0f}{1000 * first[name].wall:>7.0f}"
            print(f"{name:<62}{times}{few:>16}{many:>10}")
    for path in theirs:
        print(f"{f'{RELEASE} {path}':<62}{1000 * seconds[path]:>6.0f}")
    slowest = max(seconds[name] for name in ours) / seconds[RELEASED_WHOLE]
    # A list that is too long for its page takes one more, to count its rows.
    return at_most("more queries for ten times the class", growth, 1) & at_most(
        f"slowest page / the whole class's gradebook at {RELEASE}", slowest, 0.5
    )


def export() -> bool:
    with portal_with(1000) as usual, portal_with(10_000) as large:
        tune_garbage_collector()
        seconds = median_seconds(
            {"1,000": partial(usual.visit, *EXPORT), "10,000": partial(large.visit, *EXPORT)}, 5
        )
    print("export:", ", ".join(f"{size} students {time:.2f} s" for size, time in seconds.items()))
    return at_most("export at ten times the size", seconds["10,000"] / seconds["1,000"], 12)


if __name__ == "__main__":
    sys.exit(not run_parts(pages, export))
