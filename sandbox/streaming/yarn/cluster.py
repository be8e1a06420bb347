"""Finds the cluster that HADOOP_CONF_DIR names."""

import os
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from sandbox.errors import SandboxError
from sandbox.streaming.splits import HDFS_BLOCK

MIN_BYTES = "mapgrade.cluster.min.bytes"
_FILES = ("core-site.xml", "mapred-site.xml", "yarn-site.xml")
_INCLUDE = "{http://www.w3.org/2001/XInclude}include"


@dataclass(frozen=True)
class Cluster:
    """A YARN cluster, known by its folder of configuration files."""

    configuration: Path
    min_bytes: int
    """A job with less input stays on the worker."""


def find_cluster() -> Cluster | None:
    """Reads the configuration in HADOOP_CONF_DIR. Returns None unless it asks for YARN."""
    name = os.environ.get("HADOOP_CONF_DIR")
    if not name:
        return None
    folder = Path(name).resolve()
    properties: dict[str, str] = {}
    for file_name in _FILES:
        properties |= _read(folder / file_name)
    if properties.get("mapreduce.framework.name") != "yarn":
        return None
    min_bytes = properties.get(MIN_BYTES, str(HDFS_BLOCK))
    if not min_bytes.isdecimal():
        raise SandboxError(f"{folder}: {MIN_BYTES} must be a number of bytes, not {min_bytes!r}.")
    return Cluster(folder, int(min_bytes))


def _read(file: Path) -> dict[str, str]:
    """Returns the properties of a configuration file and of the files that it includes."""
    properties: dict[str, str] = {}
    try:
        for element in ElementTree.parse(file).iter():
            if element.tag == _INCLUDE:
                properties |= _read(file.parent / element.get("href", ""))
            elif element.tag == "property":
                name, value = (element.findtext(tag, "").strip() for tag in ("name", "value"))
                properties[name] = value
    except FileNotFoundError:
        return {}
    except (OSError, ElementTree.ParseError, RecursionError) as error:
        raise SandboxError(f"{file}, in HADOOP_CONF_DIR, cannot be read: {error}") from error
    return properties
