"""What the editor shows of a verification."""

import html
import re

from core.db.grading import ProblemVersion
from core.db.work import Lane
from tests.support.authoring import import_package
from tests.support.problems import COPY, COPY_STAGE, SAMPLE, script
from worker.runtime.leases import claim


def package(rows, expected, reducer=COPY, dataset=SAMPLE):
    return {
        "problem.toml": f'title = "Mine"\n{COPY_STAGE}{dataset}'.encode(),
        "in.txt": rows.encode(),
        "out.txt": expected.encode(),
        "solutions/accepted/reference/mapper.py": script(COPY),
        "solutions/accepted/reference/reducer.py": script(reducer),
    }


def text_after_publishing(portal, instructor, files):
    import_package(instructor, files)
    instructor.post(f"{portal.course.editor_url('mine')}/verify", action="publish")
    portal.work()
    return html.unescape(
        re.sub(r"<[^>]*>", "", instructor.get(portal.course.editor_url("mine")).text)
    )


def test_a_disagreement_is_shown_as_a_students_diff(portal, instructor):
    files = package("<b>Lima\t-2\ncafé\t1\n", "<b>Lima -2\ncafe\u0301\t1\n")
    text = text_after_publishing(portal, instructor, files)
    assert "Failed verification, so not published" in text
    for row in ("<b>Lima·-2", "<b>Lima→-2", "cafe<U+0301>→1", "caf<U+00E9>→1"):
        assert row in text
    assert "combining acute accent" in text


def test_a_crash_is_shown_with_its_input_line(portal, instructor):
    reducer = "import sys\nfor row in sys.stdin: print(int(row.split()[1]))"
    unsolved = SAMPLE.replace('expected = "out.txt"', "")
    text = text_after_publishing(portal, instructor, package("a\t1\nb\tx\n", "", reducer, unsolved))
    assert re.search(r"It crashes on this input line:\s+b→x", text)


def test_a_note_does_not_stop_publishing(portal, instructor):
    hidden = SAMPLE.replace("visible = true", "")
    text = text_after_publishing(portal, instructor, package("a\t1\n", "a\t1\n", dataset=hidden))
    assert "Published as version 1" in text
    assert "they see only that the checks passed" in text
    assert re.search(r"Python 3\.\d+ on the local engine", text)


def test_a_fault_of_ours_is_a_sentence_while_it_is_tried_again(portal, instructor):
    import_package(instructor, package("a\t1\n", "a\t1\n"))
    instructor.post(f"{portal.course.editor_url('mine')}/verify")
    claim(portal.services, ProblemVersion, portal.last(ProblemVersion).id, Lane.PUBLISHING).fault(
        "Traceback\nOSError"
    )
    page = instructor.get(portal.course.editor_url("mine")).text
    assert "Something failed on our side, and will be tried again." in page
    assert "Traceback" not in page
