"""`mapgrade roster preview`."""

import json

import pytest
from typer.testing import CliRunner

from mapgrade.cli import app_for
from tests.support.rosters import POLISH_ROSTER


@pytest.fixture
def preview(tmp_path):
    def run(content, *options):
        (tmp_path / "r.csv").write_bytes(content)
        return CliRunner().invoke(
            app_for(), ["roster", "preview", str(tmp_path / "r.csv"), *options]
        )

    return run


def test_the_command_names_the_encoding_and_the_columns(preview):
    content = POLISH_ROSTER.encode("cp1250")
    found = json.loads(preview(content, "--json").stdout)
    assert (found["encoding"], found["encoding_is_ambiguous"]) == ("windows-1252", True)
    assert found["columns"]["email"] == {"number": 2, "header": "Email"}
    printed = preview(content).stdout
    assert "Warning: The file is not UTF-8" in printed
    assert "column 2 (Email)" in printed
    assert "Łucja Wiśniewska" in preview(content, "--encoding", "cp1250").stdout


def test_the_command_lists_the_columns_to_choose_from(preview):
    content = b"Kuka,Tunnus\nAnn,1\n"
    asked = preview(content)
    assert asked.exit_code == 2
    assert "column 2 (Tunnus)" in asked.stderr
    chosen = preview(content, "--column", "name=Kuka", "--column", "id=2", "--json")
    assert json.loads(chosen.stdout)["students"] == [{"id": "1", "name": "Ann", "email": None}]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--encoding", "hex"], "hex is not known"),
        (["--encoding", "utf-8"], "cannot be read as utf-8"),
        (["--column", "shoe=1"], "give FIELD=COLUMN"),
        (["--column", "id=9"], "no column “9”"),
        (["--sheet", "A"], "no sheet “A”"),
        (["--header-row", "7"], "Row 7 is empty"),
    ],
)
def test_the_command_refuses_a_choice_that_does_not_fit(preview, options, message):
    result = preview(POLISH_ROSTER.encode("cp1250"), *options)
    assert result.exit_code == 2
    assert message in result.stderr
