"""Comparing which part file holds each row."""

import random
import re

from problems.comparison import Comparison
from tests.support.problems import write_files
from worker.grading.criteria.part_files import write_placed_rows, wrong_part


def written(folder, parts):
    write_files(
        folder, {str(at): "".join(f"{row}\n" for row in rows) for at, rows in enumerate(parts)}
    )
    return [folder / str(at) for at in range(len(parts))]


def test_any_order_passes_and_any_moved_row_is_named(tmp_path):
    rng = random.Random(7)
    rules = Comparison(tolerance=0.01)
    for trial in range(40):
        folder = tmp_path / str(trial)
        parts = [[] for _ in range(rng.randint(2, 4))]
        for number in range(rng.randint(1, 12)):
            rng.choice(parts).append(f"key{number}\t{number}.5")
        expected = write_placed_rows(written(folder / "expected", parts), folder / "placed")
        near = [[f"{row}01" for row in rng.sample(rows, len(rows))] for rows in parts]
        assert wrong_part(expected, written(folder / "near", near), rules, folder) is None

        near.append([])
        home = rng.choice([at for at, rows in enumerate(near) if rows])
        other = rng.choice([at for at in range(len(near)) if at != home])
        near[other].append(near[home].pop())
        wrong = wrong_part(expected, written(folder / "moved", near), rules, folder)
        key = near[other][-1].split()[0]
        said = rf"Row `{key}→.* belongs in part-0000{home}, and is in part-0000{other}\."
        assert re.match(said, wrong.message)


def test_a_row_that_is_in_no_part_gives_a_diff(tmp_path):
    write_files(tmp_path, {"placed": "part-r-00001:b\npart-r-00000:a\npart-r-00001:c\n"})
    parts = written(tmp_path / "actual", [["a"], ["b"]])
    wrong = wrong_part(tmp_path / "placed", parts, Comparison(), tmp_path)
    assert wrong.message == "part-00001 does not hold the expected rows."
    assert [row.expected for row in wrong.diff.rows] == ["c"]
