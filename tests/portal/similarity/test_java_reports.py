"""A report on a Java problem, with an archive and starter code."""

from benchmarks.planting import load_class
from core.db.similarity import SimilarPair
from core.uploads.java.main_choice import MAIN_CHOICE
from tests.support.factories import (
    make_assignment,
    make_graded_run,
    make_item,
    make_problem,
    make_submission,
)
from tests.support.java_uploads import starter
from tests.support.zips import zipped

WORKS = {
    key: {name: text.encode() for name, text in work.items()}
    for key, work in load_class("flight-delays").items()
}


def test_a_class_copied_from_an_archive_is_named_unless_it_was_given(portal):
    instructor = portal.visitor("instructor")
    item = make_item(
        portal, make_assignment(portal), make_problem(portal, "words", starter()), {"sample": 1}
    )
    mapper = WORKS["c04"]["HeaderAwareMapper.java"]
    copy = WORKS["a06"] | {"MyMapper.java": mapper, MAIN_CHOICE: b"Main-Class: MyDriver\n"}
    for who, scripts in (("student", copy), ("classmate", WORKS["a05"])):
        make_graded_run(portal, make_submission(portal, portal.user_id(who), item, scripts=scripts))

    def report_with(title, file, **more):
        instructor.post(
            f"{item.similarity_url}/archives", files=[("files", file)], title=title, **more
        )
        instructor.post(item.similarity_url)
        portal.work()
        return instructor.get(item.similarity_url).text

    old = {f"{key}/src/{name}": text for key in ("c04", "d05") for name, text in WORKS[key].items()}
    page = report_with("Last year", ("old.zip", zipped(old)))
    assert "1 pair flagged" in page
    assert "most alike in HeaderAwareMapper" in page
    case = instructor.get(f"{item.similarity_url}/pairs/{portal.first(SimilarPair).id}").text
    assert "HeaderAwareMapper (MyMapper.java, line " in case
    assert 'class="line match' in case
    assert "0 pairs flagged" in report_with("Given", ("Given.java", mapper), is_starter="on")
