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
NOT_FOR_STREAMING = (
    *("security.", "tfile.", "seq.", "io.erasurecode.", "io.seqfile.", "io.map", "fs.trash."),
    *("fs.client.", "fs.getspaceused.", "fs.AbstractFileSystem.", "io.compression.codec."),
    *("hadoop.kerberos.", "hadoop.rpc.", "hadoop.caller.", "hadoop.shell.", "hadoop.user.group."),
    *("mapreduce.job.ubertask.", "mapreduce.job.local-fs.", "mapreduce.job.end-notification."),
    *("mapreduce.job.cache.", "mapreduce.job.encrypted-", "mapreduce.job.reducer."),
    *("mapreduce.job.running.", "mapreduce.job.token.", "mapreduce.job.acl-", "mapreduce.jvm."),
    *("mapreduce.task.profile", "mapreduce.task.exit.", "mapreduce.reduce.shuffle.fetch."),
    *("mapreduce.map.skip.", "mapreduce.reduce.skip.", "mapreduce.outputcommitter.factory."),
    *("mapreduce.application.", "mapreduce.client."),
)
"""The settings of features that only a Java program could turn on."""


def local_mode_defaults(jars: Iterable[Path], unused: tuple[str, ...] = ()) -> dict[str, bytes]:
    """Gives shorter versions of the files of defaults in these jars, by name.

    Settings whose names begin with one of `unused` are left out too.
    """
    found: dict[str, bytes] = {}
    for path in jars:
        with zipfile.ZipFile(path) as jar:
            for name in sorted(set(_DEFAULTS).intersection(jar.namelist())):
                found.setdefault(name, jar.read(name))
    return {
        name: _without(content, (*_ONLY_FOR_CLUSTERS, *unused)) for name, content in found.items()
    }


def _without(defaults: bytes, prefixes: tuple[str, ...]) -> bytes:
    """Drops the prose, and these settings. Each job reads and writes all several times."""
    kept = ElementTree.Element("configuration")
    for setting in ElementTree.fromstring(defaults).iter("property"):
        if not setting.findtext("name", "").strip().startswith(prefixes):
            for description in setting.findall("description"):
                setting.remove(description)
            kept.append(setting)
    text: bytes = ElementTree.tostring(kept)
    return text
