"""Matching the names of uploaded files to a problem's roles."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.uploads.roles import match_roles

ONE_STAGE = ["mapper.py", "reducer.py"]
THREE_STAGES = [f"{kind}_{n}.py" for n in (1, 2, 3) for kind in ("mapper", "reducer")]
MAPPERS = THREE_STAGES[::2]


def match(names, roles):
    return match_roles({name: name.encode() for name in names}, roles)


@pytest.mark.parametrize(
    "names",
    [
        ("Mapper.py", "REDUCER.PY"),
        ("mapper (1).py", "reducer (2).py"),
        ("mapper1.py", "reducer1.py"),
        ("mappers.py", "reducers.py"),
        ("BD_012_345_mapper.py", "BD_012_345_reducer.py"),
        ("hw/task 1/map.py", "hw/task 1/reduce.py"),
        ("m.py", "r.py"),
        ("maper.py", "reduser.py"),
        ("mapper.py.txt", "reducer - Copy.py"),
        ("StrikeRateMapper.py", "wcreducer.py"),
        ("asha_r_mapper.py", "map_reduce_reducer.py"),
    ],
)
def test_names_with_one_reading(names):
    matching = match(names, ONE_STAGE)
    assert (matching.chosen, matching.open) == (dict(zip(ONE_STAGE, names, strict=True)), {})


@pytest.mark.parametrize(
    "pattern",
    ["{kind}{n}.py", "{Kind}-0{n}.py", "stage{n}/{kind}.py", "BD_7_9_{kind}_{n}.py", "{k}{n}.py"],
)
def test_numbered_roles(pattern):
    names = [
        pattern.format(kind=kind, Kind=kind.title(), k=kind[0], n=n)
        for n in (1, 2, 3)
        for kind in ("mapper", "reducer")
    ]
    assert match(names, THREE_STAGES).chosen == dict(zip(THREE_STAGES, names, strict=True))


def test_roles_that_differ_by_a_word():
    roles = ["count_mapper.py", "title_mapper.py"]
    chosen = match(["MapperTitle.py", "countMapper.py"], roles).chosen
    assert chosen == {"count_mapper.py": "countMapper.py", "title_mapper.py": "MapperTitle.py"}


def test_the_name_asked_for_beats_its_drafts():
    matching = match(["mapper_old.py", "mapper.py", "mapper2.py", "reducer.py"], ONE_STAGE)
    assert matching.chosen["mapper.py"] == "mapper.py"


@pytest.mark.parametrize(
    ("names", "roles", "unsettled"),
    [
        (["mapper1.py", "mapper2.py", "reducer.py"], ONE_STAGE, ["mapper.py"]),
        (["a/mapper.py", "b/mapper.py", "reducer.py"], ONE_STAGE, ["mapper.py"]),
        (["mapper (1).py", "mapper (2).py", "reducer.py"], ONE_STAGE, ["mapper.py"]),
        (["old/mapper.py", "Mapper.py", "reducer.py"], ONE_STAGE, ["mapper.py"]),
        (["test_mapper.py", "srmap.py", "reducer.py"], ONE_STAGE, ["mapper.py"]),
        (["Task1/mapper.py", "Task2/mapper.py", "Task2/mapper2.py"], MAPPERS[:2], MAPPERS[:1]),
        (["one.py", "two.py"], ONE_STAGE, ONE_STAGE),
        (["mapper.py", "mapper (1).py"], MAPPERS[:2], MAPPERS[:2]),
    ],
)
def test_two_readings_are_asked_about(names, roles, unsettled):
    assert list(match(names, roles).open) == unsettled


def test_identical_copies_are_one_reading():
    files = {"a/mapper.py": b"same", "b/mapper.py": b"same"}
    assert match_roles(files, ["mapper.py"]).chosen == {"mapper.py": "a/mapper.py"}


def test_a_spare_mapper_is_not_offered_as_the_reducer():
    matching = match(["mapper.py", "mapper_old.py"], ONE_STAGE)
    assert (matching.chosen, matching.open) == ({"mapper.py": "mapper.py"}, {})


@given(
    st.lists(
        st.lists(st.sampled_from(["mapper", "red", "_", "1", "2", " (1)", "/", "é"]), max_size=5)
        .map("".join)
        .map("{}.py".format),
        unique=True,
    )
)
def test_no_file_fills_two_roles_and_order_does_not_matter(names):
    chosen = match(names, THREE_STAGES).chosen
    assert len(set(chosen.values())) == len(chosen)
    assert match(names[::-1], THREE_STAGES).chosen == chosen


def test_a_version_or_copy_number_is_not_the_stage():
    names = ["mapper1_v2.py", "v1_mapper2.py", "mapper3-1.py"]
    assert match(names, MAPPERS).chosen == dict(zip(MAPPERS, names, strict=True))


def test_one_zip_with_two_assignments_serves_either():
    names = ["task1/mapper.py", "task1/reducer.py", *(f"task2/{role}" for role in THREE_STAGES)]
    assert list(match(names, ONE_STAGE).chosen.values()) == names[:2]
    assert list(match(names, THREE_STAGES).chosen.values()) == names[2:]
