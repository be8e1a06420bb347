"""Criteria that keep a problem from loading."""

import pytest

from problems.errors import ProblemError
from tests.support.criteria import DATASETS, PLACING, SEEN, WORDS, fruit_problem


@pytest.mark.parametrize(
    ("criteria", "on_sample", "said"),
    [
        ('[[criterion]]\nname = "empty"', "", "it grades nothing"),
        (WORDS + WORDS, "", "words"),
        (WORDS.replace('stage = "words"', 'stage = "word"'), "", "no stage is named `word`"),
        (PLACING + 'stage = "words"', "", "a criterion of its own"),
        (SEEN.replace("Fruit,Seen", "Fruit/Seen"), "", "with a comma between"),
        (SEEN + "compare = { tolerance = 1 }", "", "counters must be equal"),
        (WORDS + 'compare = { checker = "absent.py" }', "", "there is no file `absent.py`"),
        (WORDS + "compare = { inexact = [2] }", "", "need a tolerance"),
        (WORDS, "word = { points = 1 }", "no criterion has this name"),
        (SEEN, "seen = { points = 1 }", "no points of its own"),
        (SEEN, 'seen = { expected = "absent.txt" }', "there is no file `absent.txt`"),
    ],
)
def test_a_faulty_criterion_is_explained(criteria, on_sample, said, tmp_path):
    datasets = DATASETS.replace("points = 4", f"criteria = {{ {on_sample} }}")
    with pytest.raises(ProblemError) as raised:
        fruit_problem(tmp_path, criteria, datasets=datasets)
    [fault] = raised.value.faults
    assert said in fault
    assert "criteri" in fault
