"""Setting a Spark problem in the editor, and the packages of any kind."""

import pytest

from tests.support.authoring import manifest_of, save


def new_problem(portal, instructor, source):
    instructor.post(f"{portal.course.url}/new-problem", title="Trips", source=source)
    return portal.course.editor_url("trips")


def test_the_programs_fields_are_saved_as_keys(portal, instructor):
    edit = new_problem(portal, instructor, "kind:spark")
    typed = {"languages": "Python, Scala", "format": "csv", "ansi": "on", "main": "task1.py"}
    save(instructor, "rules", edit=edit, **{f"program.{key}": typed[key] for key in typed})
    program = manifest_of(instructor, edit)["program"]
    assert program == typed | {"languages": ["Python", "Scala"], "ansi": True}
    assert save(instructor, "rules", edit=edit, **{"program.languages": "R"}).status_code == 422


@pytest.mark.parametrize("source", ["", "kind:java", "kind:spark"])
def test_every_kind_has_a_field_for_packages(source, portal, instructor):
    edit = new_problem(portal, instructor, source)
    save(instructor, "rules", edit=edit, packages="scipy, beautifulsoup4")
    assert manifest_of(instructor, edit)["packages"] == ["scipy", "beautifulsoup4"]
