"""Loading a problem from its folder, and the faults that stop it."""

import pytest

from problems.errors import ProblemError
from problems.loader import find_problem, load_folder
from tests.support.problems import COPY_STAGE, SAMPLE, copy_problem

USUAL = COPY_STAGE + SAMPLE


@pytest.mark.parametrize(
    ("settings", "tables", "message"),
    [
        ("[limits]\nmemory = 9", USUAL, "limits.memory: unknown key. Did you mean `memory_mb`?"),
        ("", USUAL + "Visable = true", "dataset[1].Visable: unknown key. Did you mean `visible`?"),
        ('[rules.script."mapper.py"]\nimport = []', USUAL, "Did you mean `imports`?"),
        (
            '[rules.script."maper.py"]',
            USUAL,
            "no stage uses this script. Did you mean `mapper.py`?",
        ),
        ("python = 3.10", USUAL, "python: should be text in quotes."),
        ('[rules]\nimports = "sys"', USUAL, "rules.imports: should be 'stdlib', or a list."),
        ("[limits]\nmemory_mb = 0", USUAL, "should be greater than or equal to 8"),
        ("", SAMPLE, "stage: a problem needs at least one stage"),
        ("", USUAL.replace("[[stage]]", "[stage]"), "write each one as [[stage]]"),
        ("", USUAL.replace('"mapper.py"', '"../m.py"'), "stage[1].mapper: should be a plain file"),
        ("", USUAL.replace('"mapper.py"', '{ inpt = "m.py" }'), "Did you mean `input`?"),
        ("", USUAL + SAMPLE, "2 are named `sample`"),
        ("", USUAL.replace("in.txt", "../in.txt"), "there is no file `../in.txt`"),
        (
            "",
            USUAL.replace('expected = "out.txt"', ""),
            "reference/: add mapper.py and reducer.py",
        ),
        ("title = again", USUAL, "not valid TOML"),
    ],
)
def test_a_fault_names_its_key_and_the_remedy(settings, tables, message, tmp_path):
    with pytest.raises(ProblemError) as caught:
        copy_problem(tmp_path, settings, tables=tables)
    assert len(caught.value.faults) == 1
    assert message in caught.value.faults[0]


def test_every_fault_is_reported_at_once(tmp_path):
    with pytest.raises(ProblemError) as caught:
        copy_problem(tmp_path, "pyton = 1\n[compare]\nformat = 'xml'")
    assert len(caught.value.faults) == 2


def test_a_manifest_saved_on_windows_reads_the_same(tmp_path):
    clean = copy_problem(tmp_path).manifest
    file = tmp_path / "problem.toml"
    file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert load_folder(tmp_path).manifest == clean


def test_a_link_out_of_the_folder_is_refused(tmp_path):
    copy_problem(tmp_path / "problem")
    (tmp_path / "outside").write_text("secret")
    (tmp_path / "problem/data").symlink_to(tmp_path / "outside")
    with pytest.raises(ProblemError, match="link to outside"):
        load_folder(tmp_path / "problem")


def test_a_mistyped_slug_names_the_nearest():
    with pytest.raises(ProblemError, match="Did you mean `strike-rate`"):
        find_problem("strikerate")


def test_a_choice_may_be_in_any_letter_case(tmp_path):
    assert copy_problem(tmp_path, '[compare]\nformat = "JSON"').manifest.compare.format == "json"
