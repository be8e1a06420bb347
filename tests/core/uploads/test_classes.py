"""Reading a whole class's upload into each author's scripts."""

import io

import pytest

from core.uploads import classes
from core.uploads.budget import Budget
from core.uploads.classes import read_class
from core.uploads.errors import UploadError
from tests.support.zips import tarred, zipped


def packed(paths):
    return zipped({path: path.encode() for path in paths.split()})


def read(*uploads):
    authors, left_out = read_class([(name, io.BytesIO(data)) for name, data in uploads], "copy")
    return {author: " ".join(scripts) for author, scripts in authors.items()}, left_out


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ("a/m.py b/m.py b/s/r.py __MACOSX/a/._m.py", {"a": "m.py", "b": "m.py s/r.py"}),
        ("x/y/a/m.py x/y/b/m.py", {"a": "m.py", "b": "m.py"}),
        ("x/copy/a/m.py x/copy/b/m.py x/other/a/r.py", {"a": "m.py", "b": "m.py"}),
        ("a/m.py a/r.py", {"a": "m.py r.py"}),
        ("Mapper_1.py reducer.py.txt", {"A": "Mapper_1.py reducer.py.txt"}),
        ("stage1/m.py stage2/m.py", {"A": "stage1/m.py stage2/m.py"}),
        (
            "ana.py omar.py fred.py",
            {"ana.py": "ana.py", "omar.py": "omar.py", "fred.py": "fred.py"},
        ),
        ("B1_map.py B1_red.py B2Mapper.py", {"B1": "B1_map.py B1_red.py", "B2": "B2Mapper.py"}),
        (
            "y/key.py y/s/a/m.py y/s/b/m.py y/s/c/m.py",
            {"key.py": "key.py", "a": "m.py", "b": "m.py", "c": "m.py"},
        ),
        (
            "ana_12_457_m.py ana_LATE_12_999_r-1.py ben_13_458_x.py",
            {"ana_12": "ana_12_457_m.py ana_LATE_12_999_r-1.py", "ben_13": "ben_13_458_x.py"},
        ),
        (
            "anon_a7Bx2_457_m.py LATE_anon_a7Bx2_458_x.py anon_A7bx2_459_mapper.py",
            {
                "anon_a7Bx2": "anon_a7Bx2_457_m.py LATE_anon_a7Bx2_458_x.py",
                "anon_A7bx2": "anon_A7bx2_459_mapper.py",
            },
        ),
        (
            "12_457_m.py 12_458_r.py LATE_13_459_m.py LATE_13_460_r.py",
            {"anon_12": "12_457_m.py 12_458_r.py", "anon_13": "LATE_13_459_m.py LATE_13_460_r.py"},
        ),
        (
            "team_a_12_457_m.py team_a_12_458_r.py ben_LATE_13_459_m.py",
            {
                "team_a_12": "team_a_12_457_m.py team_a_12_458_r.py",
                "ben_13": "ben_LATE_13_459_m.py",
            },
        ),
        (
            "24_101_m.py 24_101_r.py 25_102_m.py",
            {"24_101": "24_101_m.py 24_101_r.py", "25_102": "25_102_m.py"},
        ),
        (
            "ann_map0.py ann_combine0.py ann_reduce12.py ben_map1.py",
            {"ann": "ann_map0.py ann_combine0.py ann_reduce12.py", "ben": "ben_map1.py"},
        ),
        ("24_101_m.py 24_102_m.py", {"24_101": "24_101_m.py", "24_102": "24_102_m.py"}),
        (
            "P_7_assignsubmission_file_one.py P_7_assignsubmission_file_two.py "
            "P_8_assignsubmission_file_/one.py",
            {
                "P_7_assignsubmission_file": "P_7_assignsubmission_file_one.py "
                "P_7_assignsubmission_file_two.py",
                "P_8_assignsubmission_file_": "one.py",
            },
        ),
        (
            "old/Ana_7-1/m.py old/Ben_b@x.edu-2/m.py other/Ana_7-1/m.py",
            {"Ana_7-1": "old/m.py other/m.py", "Ben_b@x.edu-2": "old/m.py"},
        ),
        (
            "ana/my_task-1/m.py ana/my_task-2/m.py ben/my_task-1/m.py",
            {"ana": "my_task-1/m.py my_task-2/m.py", "ben": "my_task-1/m.py"},
        ),
    ],
)
def test_an_archive_is_read_however_it_was_zipped(paths, expected):
    assert read(("A.ZIP", packed(paths))) == (expected, [])


def test_an_anonymous_students_zip_is_theirs_with_their_other_files():
    canvas = {"anon_a7Bx2_457_hw.zip": packed("m.py"), "anon_a7Bx2_458_r.py": b"1"}
    authors, _ = read(("submissions.zip", zipped(canvas | {"anon_Qq3zz_459_m.py": b"2"})))
    assert set(authors) == {"anon_a7Bx2", "anon_Qq3zz"}


def test_each_sections_download_is_looked_through():
    paths = [f"{section}/s{n}_{n}_{n}00_m.py" for section in "ab" for n in (1, 2, 3)]
    authors, _ = read(("all.zip", packed(" ".join(paths))))
    assert set(authors) == {f"{section}, s{n}_{n}" for section in "ab" for n in (1, 2, 3)}


def test_no_upload_replaces_another():
    each = [(name, packed("mapper.py")) for name in ("a.zip", "b.zip")]
    each += [(name, packed("ana/m.py ben/m.py")) for name in ("2024.zip", "2025.zip")]
    authors, _ = read(*each, ("mapper.py", b"1"), ("mapper.py", b"2"))
    years = {f"{year}, {name}" for year in (2024, 2025) for name in ("ana", "ben")}
    assert set(authors) == {"a", "b", "files", "upload 2", *years}


def test_zips_within_are_opened_and_one_bad_file_spoils_nothing():
    moodle = {
        "ana/hw.zip": packed("m.py r.py"),
        "ben/m.py": b"1",
        "ben/data.py": b"1" * 300_000,
        "cy/hw.zip": b"broken",
        "di/hw.tar.gz": b"1",
        "ed/hw.zip": zipped({"again.zip": packed("m.py")}),
    }
    authors, left_out = read(("all.zip", zipped(moodle)))
    assert authors == {"ana": "hw/m.py hw/r.py", "ben": "m.py"}
    assert [each.split("/")[1] for each in left_out] == ["ben", "cy", "di", "ed"]


def test_tar_archives_are_opened_and_other_files_are_named():
    moodle = {
        "ana/HW.TAR.XZ": tarred({"m.py": b"1", "r.py": b"2"}, "xz"),
        "ben/hw.7z": b"7z",
        "ben/m.py": b"1",
        "cy/hw.ipynb": b"{}",
    }
    authors, left_out = read(("all.tgz", tarred(moodle)))
    assert authors == {"ana": "HW/m.py HW/r.py", "ben": "m.py"}
    assert left_out[0] == "all/ben/hw.7z is not a zip or a tar, but a 7z archive. Unpack it first."
    assert left_out[1].startswith("all/cy/hw.ipynb is a Jupyter notebook")


def test_zips_within_share_one_limit(monkeypatch):
    monkeypatch.setattr(classes, "MAX_LISTED", 25)
    inner = packed("m.py " + " ".join(f"{number}.txt" for number in range(9)))
    with pytest.raises(UploadError, match="more than 25 files"):
        read(("all.zip", zipped({f"{name}.zip": inner for name in "abcde"})))


def test_zips_side_by_side_share_one_limit():
    archive = zipped({f"{number}/m.py": bytes(250_000) for number in range(100)})
    assert len(read(("a.zip", archive), ("b.zip", archive))[0]) == 200
    with pytest.raises(UploadError, match="more than 64 MB of scripts"):
        read(*((f"{name}.zip", archive) for name in "abc"))


def test_files_that_share_a_name_cost_a_few_lookups_each():
    class Counting(dict):
        lookups = 0

        def __contains__(self, key):
            self.lookups += 1
            return super().__contains__(key)

        def get(self, key, default=None):
            return self[key] if key in self else default  # noqa: SIM401

    reader = classes.ClassReader(Budget(1, 1))
    reader.files = Counting()
    for number in [*range(500), *range(500)]:
        reader.add("ana/m.py", io.BytesIO(b"%d" % number))
    assert sorted(map(int, reader.files.values())) == list(range(500))
    assert reader.files.lookups <= 2 * 500
