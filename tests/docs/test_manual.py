"""The manual's examples run, its links lead somewhere, and it lists every key and setting."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from core.settings import Settings
from problems.key_errors import models_in
from problems.kinds.table import MANIFESTS
from problems.loader import load_folder
from problems.problem import REFERENCE
from tests.support.problems import COPY, faults_of, script, write_files
from tests.support.server import MAPGRADE

ROOT = Path(__file__).parents[2]
FORMAT = (ROOT / "docs/problem-format.md").read_text()
DESCRIBED_AS_A_WHOLE = ("rules.script", "stage.chain.last", "criterion.compare")
"""Tables whose keys are those of another table."""
EXAMPLES = dict(
    re.findall(r"(?ms)^### (.*?)\n(.*?)(?=^### |\Z)", FORMAT.partition("## Examples")[2])
)


def folder_from(text, folder):
    """Writes the problem whose files are the text's code blocks, each named by the line above."""
    manifest = re.search(r"(?s)```toml\n(.*?)```", text)[1]
    files = {
        "copy.py": script(COPY),
        **dict(re.findall(r"(?s)`([\w.]+)`:\n\n```\w*\n(.*?)```", text)),
    }
    scripts = re.findall(r'(?:mapper|reducer) = "(.*)"', manifest)
    placed = {f"{REFERENCE}/{name}" if name in scripts else name: files[name] for name in files}
    return write_files(folder, placed | {"problem.toml": manifest})


def test_the_examples_are_found():
    assert EXAMPLES


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_is_a_sound_problem(name, tmp_path, engine):
    assert faults_of(load_folder(folder_from(EXAMPLES[name], tmp_path)), engine) == []


def test_the_tutorials_commands(tmp_path):
    tutorial = (ROOT / "docs/tutorial.md").read_text()
    folder_from(tutorial, tmp_path / "warmest")
    run, verify = (
        subprocess.check_output([MAPGRADE, *shlex.split(command)], cwd=tmp_path, text=True)
        for command in re.findall(r"(?m)^mapgrade (.*)", tutorial)
    )
    assert run == "Lima\t-2\nOslo\t17\nPune\t31\n"
    assert "\nSound" in verify


def keys_of(model, prefix=""):
    for name, field in model.model_fields.items():
        inner = next(models_in(field.annotation), None)
        if inner and prefix + name not in DESCRIBED_AS_A_WHOLE:
            yield from keys_of(inner, f"{prefix}{name}.")
        else:
            yield prefix + name


def test_the_reference_lists_exactly_the_keys_that_there_are():
    listed = re.findall(r"(?m)^\| `([a-z_.]+)` \|", FORMAT.partition("## problem.toml")[2])
    assert sorted(listed) == sorted({key for each in MANIFESTS.values() for key in keys_of(each)})


@pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda p: p.name
)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


def test_every_setting_is_in_the_manual():
    table = (ROOT / "docs/running.md").read_text()
    listed = re.findall(r"(?m)^\| `MAPGRADE_(\w+)`", table)
    assert {name.lower() for name in listed} == {*Settings.model_fields, "secrets"}
