"""Sorting and partitioning must use fields of the key."""

import pytest

from problems.kinds.streaming.key_field_faults import key_field_faults
from tests.support.problems import COPY_STAGE, SAMPLE, copy_problem, faults_of


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('sort = "-k2,2nr"', "sort: it uses field 2, but `key_fields` is 1"),
        ('sort = "-k1,1 -k3"\nkey_fields = 2', "Set `key_fields = 3`"),
        ('partition = "-k1,2"\nreducers = 2', "partition: it uses field 2"),
        (
            'sort = "-k2,2"\nkey_fields = 2\ncombiner = "c.py"\nreducer_key_fields = 1',
            "Set `reducer_key_fields = 2`",
        ),
    ],
)
def test_a_field_outside_the_key_loads_but_is_not_sound(keys, words, tmp_path, local):
    problem = copy_problem(tmp_path, tables=f"{COPY_STAGE}{keys}\n{SAMPLE}")
    (fault,) = faults_of(problem, local)
    assert words in fault


def test_fields_within_the_key_are_no_fault(tmp_path):
    keys = 'sort = "-k1,1 -k2nr"\npartition = "-k1,1"\nkey_fields = 2\ncombiner = "c.py"\n'
    problem = copy_problem(tmp_path, tables=COPY_STAGE + keys + SAMPLE)
    assert not list(key_field_faults(problem.manifest.stage))
