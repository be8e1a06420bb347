"""The keys of `[compare]`, in the editor and on a problem's page."""

import html

import pytest

from tests.support.authoring import PACKAGE, import_package, manifest_of, save
from tests.support.pages import soup
from tests.support.refusals import refusal


def shown_rules(instructor):
    return " ".join(
        html.unescape(
            instructor.get(f"{instructor.database.problem.editor_url}/preview").text
        ).split()
    )


@pytest.mark.parametrize(
    ("form", "typed", "saved", "shown"),
    [
        ("text", "2 3", [2, 3], "Numbers in fields <code>2</code>, <code>3</code> count"),
        ("json", 'mean size, "7"', ["mean size", "7"], "members <code>mean size</code>, <code>7"),
    ],
)
def test_inexact_fields_are_saved_and_shown(form, typed, saved, shown, instructor):
    rules = {"compare.format": form, "compare.tolerance": "0.5", "compare.inexact": typed}
    save(instructor, "rules", **rules)
    assert manifest_of(instructor)["compare"]["inexact"] == saved
    assert shown in shown_rules(instructor)


def test_the_page_says_which_order_holds(instructor):
    save(instructor, "stages", "stages/0", reducers="2")
    assert "Rows in any order" in shown_rules(instructor)
    save(instructor, "stages", "stages/0", sort="-k1,1n")
    assert "within each part file" in shown_rules(instructor)
    save(instructor, "rules", **{"compare.order": "exact"})
    assert "it matters which reducer gets each of your keys" in shown_rules(instructor)
    save(instructor, "rules", **{"compare.order": ""})
    assert "compare" not in manifest_of(instructor)


def test_the_editor_names_a_sort_outside_the_key(portal, instructor):
    save(instructor, "stages", "stages/0", sort="-k2,2n")
    page = soup(instructor.get(portal.problem.editor_url))
    assert "Set “Fields in the key” to 2." in page.get_text()


def test_deep_toml_is_refused_when_typed_and_when_imported(instructor):
    deep = "a." * 3000 + "a = 1"
    assert "over 16 parts" in refusal(save(instructor, "files", "manifest", manifest=deep))
    imported = import_package(instructor, PACKAGE | {"problem.toml": deep.encode()})
    assert "over 16 parts" in refusal(imported)


def test_a_field_of_very_many_lines_is_refused(instructor):
    arguments = "\n".join(f"s{number}.py x" for number in range(1000))
    assert "100 lines" in refusal(save(instructor, "stages", "stages/0", args=arguments))
