"""One JVM for each file of tests that runs PySpark programs."""

from contextlib import closing

import pytest

from tests.support.faulty_spark import one_jail
from tests.support.spark_runs import SharedSpark


@pytest.fixture(scope="module")
def shared_spark(local, tmp_path_factory):
    with closing(SharedSpark(local, tmp_path_factory.mktemp("spark"))) as shared:
        yield shared


@pytest.fixture(scope="module")
def one_jail_for_all():
    """Lets whole gradings and diagnoses share a JVM too."""
    with one_jail():
        yield
