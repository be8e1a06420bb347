"""Cuts Hadoop's default settings down to those that matter on one machine."""

import zipfile
from collections.abc import Iterable
from pathlib import Path
from xml.etree import ElementTree

_DEFAULTS = ("core-default.xml", "mapred-default.xml", "yarn-default.xml", "hdfs-default.xml")
_ONLY_FOR_CLUSTERS = (
    *("dfs.", "nfs.", "yarn.", "ha.", "ipc.", "net.", "ftp.", "rpc.", "httpfs."),
    *("fs.s3a.", "fs.azure.", "fs.adl.", "fs.abfs", "fs.wasb", "fs.ftp.", "fs.viewfs.", "adl."),
    *("hadoop.http.", "hadoop.registry.", "hadoop.security.", "hadoop.ssl.", "hadoop.zk."),
    *("mapreduce.jobhistory.", "mapreduce.shuffle.", "mapreduce.job.speculative."),
)


def local_mode_defaults(jars: Iterable[Path]) -> dict[str, bytes]:
    """Gives shorter versions of the files of defaults in these jars, by name."""
    found: dict[str, bytes] = {}
    for path in jars:
        with zipfile.ZipFile(path) as jar:
            for name in sorted(set(_DEFAULTS).intersection(jar.namelist())):
                found.setdefault(name, jar.read(name))
    return {name: _for_local_mode(content) for name, content in found.items()}


def _for_local_mode(defaults: bytes) -> bytes:
    """Drops the prose, and the settings of servers. Each job reads and writes all several times."""
    kept = ElementTree.Element("configuration")
    for setting in ElementTree.fromstring(defaults).iter("property"):
        if not setting.findtext("name", "").strip().startswith(_ONLY_FOR_CLUSTERS):
            for description in setting.findall("description"):
                setting.remove(description)
            kept.append(setting)
    text: bytes = ElementTree.tostring(kept)
    return text
