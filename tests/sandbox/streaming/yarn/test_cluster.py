"""Reading from HADOOP_CONF_DIR whether there is a cluster."""

import pytest

from core.jobs.limits import MB
from sandbox.errors import SandboxError
from sandbox.streaming.yarn.cluster import find_cluster
from tests.support.yarn.settings import write_properties


@pytest.mark.parametrize(
    ("properties", "min_bytes"),
    [
        ({}, None),
        ({"mapreduce.framework.name": "local"}, None),
        ({"mapreduce.framework.name": "yarn"}, 128 * MB),
        ({"mapreduce.framework.name": " yarn ", "mapgrade.cluster.min.bytes": 5}, 5),
    ],
)
def test_only_a_configuration_for_yarn_names_a_cluster(
    tmp_path, monkeypatch, properties, min_bytes
):
    monkeypatch.setenv("HADOOP_CONF_DIR", str(tmp_path))
    write_properties(tmp_path / "included.xml", properties)
    (tmp_path / "mapred-site.xml").write_text(
        '<configuration xmlns:xi="http://www.w3.org/2001/XInclude">'
        '<xi:include href="included.xml"/></configuration>'
    )
    found = find_cluster()
    assert (found.min_bytes if found else None) == min_bytes


def test_a_broken_configuration_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("HADOOP_CONF_DIR", str(tmp_path))
    (tmp_path / "mapred-site.xml").write_text("<configuration>")
    with pytest.raises(SandboxError, match=r"mapred-site\.xml, in HADOOP_CONF_DIR"):
        find_cluster()
