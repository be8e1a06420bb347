"""One JVM for each file of tests that runs PySpark programs."""

from contextlib import closing

import pytest

from tests.support.spark_runs import SharedSpark


@pytest.fixture(scope="module")
def shared_spark(local, tmp_path_factory):
    with closing(SharedSpark(local, tmp_path_factory.mktemp("spark"))) as shared:
        yield shared
