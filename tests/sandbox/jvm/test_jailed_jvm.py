"""What happens before a launcher is ready is never a student's fault."""

from types import SimpleNamespace

import pytest

from sandbox.errors import SandboxError
from sandbox.jvm.jailed_jvm import JailedJvm


def jvm_that_says(*lines):
    """Gives a JVM whose jail passes on these records, and then ends."""
    said = iter(lines)
    ended = SimpleNamespace(ending="crash", stderr=b"A program of our own failed.")
    jail = SimpleNamespace(receive=lambda _: next(said, None), wait=lambda: ended)
    jail.send = jail.stop = lambda *_: None
    return JailedJvm(jail)


def test_an_error_from_warming_up_is_not_taken_for_being_ready():
    with pytest.raises(SandboxError, match="our own failed"):
        jvm_that_says(b"error?type=Py4JJavaError").await_start()


def test_records_from_warming_up_are_passed_over():
    assert jvm_that_says(b"error?type=Caught", b"ready?warm=true").ready_record().is_true("warm")
