"""The key `kind` chooses which other keys a `problem.toml` has."""

import pytest

from problems.errors import ProblemError
from problems.kinds.streaming.manifest import StreamingManifest
from tests.support.problems import copy_problem


@pytest.mark.parametrize("setting", ["", 'kind = "streaming"', 'kind = "Streaming"'])
def test_streaming_is_the_default_and_may_be_named_in_any_letter_case(setting, tmp_path):
    manifest = copy_problem(tmp_path, setting).manifest
    assert isinstance(manifest, StreamingManifest)
    assert manifest.kind == "streaming"


@pytest.mark.parametrize("value", ['"steaming"', '""', "1", '["streaming"]', "{ a = 1 }"])
def test_an_unknown_kind_is_one_fault_that_lists_the_kinds(value, tmp_path):
    with pytest.raises(ProblemError) as caught:
        copy_problem(tmp_path, f"kind = {value}")
    (fault,) = caught.value.faults
    assert fault.startswith("problem.toml")
    assert "kind: should be " in fault
    assert '"streaming"' in fault
