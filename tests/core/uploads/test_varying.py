"""Uploads to problems whose pipelines students shape."""

import io
import random
import zipfile

import pytest

from core.uploads.errors import UploadError
from core.uploads.selection import select
from core.uploads.unpack import Source
from mapgrade.script_files import read_files
from problems.loader import parse_manifest
from tests.support.problems import write_files

CHAIN = """
title = "A chain"
[[stage]]
mapper = "map0.py"
combiner = "combine0.py"
reducer = "reduce0.py"
optional = ["combine0.py"]
[[stage]]
mapper = "map#.py"
combiner = "combine#.py"
reducer = "reduce#.py"
optional = ["combine#.py"]
chain = { first = 1 }
"""
MANIFEST = parse_manifest(CHAIN.encode())
WITH_OWN = parse_manifest(f"{CHAIN}[own_pipeline]\n".encode())
SHORTEST = ["map0.py", "reduce0.py", "map1.py", "reduce1.py"]
PIPELINE = b'[[stage]]\nmapper = "split.py"  # reducer = "old.py"\nreducer = \'add.py\'\n'


def selected(names, contents=None, manifest=MANIFEST, **options):
    files = {name: f"# {name}\n".encode() for name in names} | (contents or {})
    sources = [Source(name, io.BytesIO(content)) for name, content in files.items()]
    return select(sources, manifest.upload_rules, **options)


def beyond_the_shortest(selection):
    return {name: path for name, path in selection.names.items() if name not in SHORTEST}


@pytest.mark.parametrize(
    ("mapper", "reducer"),
    [
        ("map2.py", "reduce2.py"),
        ("map2 (1).py", "reduce2 copy.py"),
        ("Map2.PY", "REDUCE2.py.txt"),
        ("mapper_2.py", "red2.py"),
        ("job2/mapper.py", "job2/reducer.py"),
        ("map2_final.py", "reduce2.py"),
    ],
)
def test_a_further_job_is_found_however_its_files_are_spelt(mapper, reducer):
    selection = selected([*SHORTEST, mapper, reducer])
    assert beyond_the_shortest(selection) == {"map2.py": mapper, "reduce2.py": reducer}
    assert not selection.unclear_roles
    assert not selection.unused


@pytest.mark.parametrize(
    "leftovers",
    [
        ["old/map2.py", "old/reduce2.py"],
        ["old_map2.py", "old_reduce2.py"],
        ["combine5.py"],
        ["map1 (2).py", "notes.py", "test_map2.py"],
    ],
)
def test_a_leftover_makes_no_job_and_is_named(leftovers):
    selection = selected([*SHORTEST, *leftovers])
    assert set(selection.names) == set(SHORTEST)
    assert not selection.unclear_roles
    assert selection.unused == leftovers


def test_a_missing_partner_raises_no_question_and_the_plan_names_it():
    selection = selected([*SHORTEST, "map2.py", "reduce3 (1).py", "map3.py", "notes.py"])
    assert not selection.unclear_roles
    (finding,) = MANIFEST.plan_for(selection.scripts).findings
    assert finding.blocks
    assert finding.file == "reduce2.py"


def test_a_file_that_may_be_an_optional_script_is_asked_about_unless_it_is_imported():
    asked = selected([*SHORTEST, "old_combine0.py"])
    assert asked.questions == {"combine0.py": ["old_combine0.py"]}
    assert asked.without(["combine0.py"]).unused == ["old_combine0.py"]
    imported = selected([*SHORTEST, "combine0_tools.py"], {"map0.py": b"import combine0_tools"})
    assert beyond_the_shortest(imported) == {"combine0_tools.py": "combine0_tools.py"}
    assert not imported.unclear_roles


def test_a_prefix_that_every_script_has_is_no_reason_to_ask():
    names = [*SHORTEST, "combine0.py", "map2.py", "reduce2.py"]
    assert selected([f"asha_{name}" for name in names]).names == {n: f"asha_{n}" for n in names}


def test_a_job_without_a_number_before_a_numbered_one_is_asked_about():
    selection = selected(["map0.py", "reduce0.py", "map.py", "reduce.py", "map2.py", "reduce2.py"])
    assert selection.questions == {"map1.py": ["map.py"], "reduce1.py": ["reduce.py"]}


def test_files_that_are_given_for_a_job_are_not_asked_about_again(tmp_path):
    names = ["map0.py", "reduce0.py", "map.py", "reduce.py", "map3.py", "reduce3.py"]
    folder = write_files(tmp_path, {name: f"# {name}" for name in names})
    given = [f"{phase}2.py={folder}/{phase}.py" for phase in ("map", "reduce")]
    selection = read_files([str(folder), *given], MANIFEST.upload_rules)
    assert (selection.names["map2.py"], selection.unused) == ("map.py", [])


def test_a_job_that_is_left_out_by_choice_takes_its_combiner_with_it():
    selection = selected([*SHORTEST, "map2.py", "combine2.py", "reduce2.py"])
    chosen = selection.with_choices({name: name for name in [*SHORTEST, "combine2.py"]})
    assert not chosen.missing
    assert chosen.unused == ["map2.py", "combine2.py", "reduce2.py"]


@pytest.mark.parametrize(("beside", "expected"), [(SHORTEST, 4), (SHORTEST[:2], 6)])
def test_an_inner_archive_is_opened_only_if_the_chain_has_no_job(beside, expected):
    inner = io.BytesIO()
    with zipfile.ZipFile(inner, "w") as archive:
        for name in ("map1.py", "reduce1.py", "map2.py", "reduce2.py"):
            archive.writestr(name, "# older")
    sources = [Source(name, io.BytesIO(b"# new")) for name in beside]
    sources.append(Source("more.zip", inner, is_in_folder=True))
    assert len(select(sources, MANIFEST.upload_rules).names) == expected


def test_a_pipeline_file_names_the_scripts_in_place_of_the_problem():
    contents = {"work/Pipeline (1).toml": PIPELINE}
    selection = selected(["work/Split.py", "work/add.py", "old.py", "map0.py"], contents, WITH_OWN)
    assert selection.names == {
        "split.py": "work/Split.py",
        "add.py": "work/add.py",
        "pipeline.toml": "work/Pipeline (1).toml",
    }
    assert (selection.unused, selection.ignored) == (["old.py", "map0.py"], [])
    assert "or your pipeline.toml names" in selection.notes[0]


def test_a_script_that_is_named_as_on_a_command_line_is_found():
    pipeline = b'[[stage]]\nmapper = "./split.py"\nreducer = "python3 add.py"\n'
    selection = selected(["split.py", "add.py"], {"pipeline.toml": pipeline}, WITH_OWN)
    assert set(selection.names) == {"split.py", "add.py", "pipeline.toml"}


def test_a_pipeline_file_is_ignored_where_the_problem_takes_none():
    assert selected(SHORTEST, {"pipeline.toml": PIPELINE}).ignored == ["pipeline.toml"]


@pytest.mark.parametrize(
    ("contents", "not_sent", "words"),
    [
        ({"a/pipeline.toml": PIPELINE, "b/pipeline.toml": b""}, [], "differ"),
        ({"pipeline.toml": PIPELINE * 1000}, [], "too large"),
        ({}, ["pipeline.toml"], "was not sent"),
    ],
)
def test_nothing_is_graded_by_a_pipeline_that_is_in_doubt(contents, not_sent, words):
    with pytest.raises(UploadError, match=words):
        selected(SHORTEST, contents, WITH_OWN, not_sent=not_sent)


def test_a_chains_own_rules_hold_for_each_of_its_scripts():
    own = '[rules.script."map#.py"]\nforbid = ["open"]\n[rules.script."map0.py"]\nforbid = []\n'
    rules = parse_manifest((CHAIN + own).encode()).rules
    forbidden = [rules.forbidden_in(name) for name in ("map0.py", "map12.py", "reduce1.py")]
    assert forbidden == [(), ("open",), ()]


def test_every_script_is_run_or_named_and_sending_the_graded_files_again_changes_nothing():
    rng = random.Random(7)
    spellings = ["{}{}.py"] * 5 + ["{}_{} (1).py", "{}0{}.py", "old/{}{}.py", "my_{}{}.py"]
    for _ in range(150):
        names = {
            rng.choice(spellings).format(phase, number)
            for phase in ("map", "combine", "reduce")
            for number in range(5)
            if rng.random() < 0.6
        }
        selection = selected(sorted(names | {"notes.py"}))
        planned = set(MANIFEST.plan_for(selection.scripts).scripts)
        assert set(selection.names) <= planned, names
        assert {*selection.names.values(), *selection.unused} == names | {"notes.py"}
        assert selected([], selection.scripts).scripts == selection.scripts, names
        assert MANIFEST.upload_rules.take_by_exact_names(selection.scripts) == selection.scripts
