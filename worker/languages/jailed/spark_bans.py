"""Judges what a program uses of Spark, from the facts that each language's reader gives alike.

A whole API is banned at the few calls that lead into it, so that no variable's type need be known.
Python's checks run this on the problem's Python, so it keeps to Python 3.8.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .words import names

if TYPE_CHECKING:
    Chain = tuple[str, ...]
    """The names that lead to a value, through variables: `spark`, `read`, `csv`."""

TEXT = ("<text>",)
"""The chain of a string."""
UNKNOWN = ("<value>",)
_LONGEST_CHAIN = 16


_SESSIONS = names("""
    SparkSession SQLContext HiveContext spark sparkSession sqlContext sql_ctx newSession
    getActiveSession
""")
_CONTEXTS = names("SparkContext JavaSparkContext sc sparkContext")
_DATA = names("RDD JavaRDD JavaPairRDD DataFrame Dataset")
_CLASSES = {name for name in _SESSIONS | _CONTEXTS | _DATA if name[0].isupper()}
_READERS = names("read readStream DataFrameReader")
_READING = names("csv format jdbc json load option options orc parquet schema table text textFile")
_COLLECTING = names("""
    collect collectAsList collectAsMap collectAsync collectPartitions toLocalIterator
""")
_TAKING = names("head tail take takeAsList takeOrdered top")
_CONVERSIONS = names("toInt intValue")
_TO_PANDAS = names("toPandas toArrow _collect_as_arrow")
_JOINS = names("leftOuterJoin rightOuterJoin fullOuterJoin crossJoin joinWith lateralJoin")
_MAKING_RDDS = names("""
    binaryFiles binaryRecords emptyRDD hadoopFile hadoopRDD javaRDD makeRDD newAPIHadoopFile
    newAPIHadoopRDD objectFile parallelize parallelizeDoubles parallelizePairs pickleFile rdd
    sequenceFile textFile toJavaRDD toRdd wholeTextFiles
""")
_ABOUT_PARTITIONS = names("getNumPartitions partitions")
_MAKING_FRAMES = names(
    "createDataFrame createDataset emptyDataFrame emptyDataset readStream toDF toDS"
)
_MAKING_FRAMES_OF_SESSION = names("jsonFile parquetFile range read table tvf")
_SEPARATOR = re.compile(r"(?i)sep|delim|glue|comma|^(tab|space|chr|str)$")

_PACKAGES_OF_BAN = {
    "dataframe": (".pandas",),
    "graphx": (".graphx",),
    "mllib": (".ml", ".mllib"),
    "streaming": (".streaming", ".sql.streaming"),
    ".sql": (".sql", ".pandas"),
}
_CALLS_OF_PACKAGE = {
    ".RDD": "rdd",
    ".rdd": "rdd",
    ".rdd.RDD": "rdd",
    ".sql": "dataframe",
    ".sql.DataFrame": "dataframe",
    ".sql.Dataset": "dataframe",
    ".sql.streaming": "streaming",
}


@dataclass(frozen=True)
class Use:
    """One place where the code asks something for a member."""

    line: int
    name: str
    receiver: Chain
    is_called: bool = True
    argument: Chain = ()
    """That of its first argument, if it has any."""
    following: str = ""
    """The member that is asked of it in turn."""
    is_static: bool = False
    """The receiver is a module, a package or a class, and no value."""
    may_be_own: bool = False
    """The submission itself has a method or a field of this name."""

    @property
    def is_surely_spark(self) -> bool:
        return any(
            each in _SESSIONS or each in _CONTEXTS or each in _DATA for each in self.receiver
        )

    def is_on(self, classes: frozenset[str]) -> bool:
        """Whether the receiver is a session, or a context."""
        if self.receiver[-1] != "getOrCreate":
            return self.receiver[-1] in classes
        makers = [each for each in self.receiver if each in _SESSIONS or each in _CONTEXTS]
        return bool(makers) and makers[-1] in classes


def extended(chain: Chain, name: str) -> Chain:
    """Adds a name to a chain. Of a long one, only the two ends are kept."""
    half = _LONGEST_CHAIN // 2
    return (*chain, name) if len(chain) < _LONGEST_CHAIN else (*chain[:half], *chain[-half:], name)


def banned_uses(
    bans: Sequence[Sequence[str]], uses: Iterable[Use], dotted: Iterable[tuple[int, Chain]]
) -> list[tuple[int, str, str]]:
    """Gives the first line that breaks each ban, with the ban's word and the name that is used.

    `bans` pairs each word with its one spelling. `dotted` has the full names that a file imports
    or mentions, each after its line.
    """
    found = []
    for use in filter(_may_be_spark, uses):
        found += [(use.line, word, use.name) for word, ban in bans if _breaks(use, ban)]
    for line, name in dotted:
        found += [(line, word, used) for word, ban in bans for used in _packages_used(name, ban)]
    return sorted({each[1]: each for each in sorted(found, reverse=True)}.values())


def _may_be_spark(use: Use) -> bool:
    if use.is_static:  # `gc.collect()` is not Spark's, and `RDD.collect(lines)` is
        return use.receiver[-1] in _CLASSES
    return use.receiver != TEXT and (use.is_surely_spark or not use.may_be_own)


def _packages_used(name: Chain, ban: str) -> Iterator[str]:
    dotted = ".".join(name) + "."
    for package in _PACKAGES_OF_BAN.get(ban, (ban,) if ban.startswith(".") else ()):
        for root in ("pyspark", "org.apache.spark"):
            if dotted.startswith(f"{root}{package}."):
                yield root + package


def _breaks(use: Use, ban: str) -> bool:
    ban = _CALLS_OF_PACKAGE.get(ban, ban)
    if ban in _JUDGES:
        return _JUDGES[ban](use)
    if ban.startswith("."):  # such as `pyspark.RDD.groupByKey`
        owner, _, method = ban.rpartition(".")
        if owner.rpartition(".")[2] not in _CLASSES:
            return False
        return use.name == method and (method != "collect" or _collects(use))
    # A function of the program's own excuses a plain word, but not on Spark's own objects.
    return use.name == ban and use.is_called and use.is_surely_spark


def _collects(use: Use) -> bool:
    if use.name in _TAKING:
        counted = tuple(each for each in use.argument if each not in _CONVERSIONS)
        return counted == extended(use.receiver, "count")
    # With an argument it is the `collect` of a Scala list, of a Java stream, or a transformation.
    if use.name == "collect":
        return use.is_static or (not use.argument and (use.is_called or use.is_surely_spark))
    return use.name in _COLLECTING or _makes_pandas(use)


def _makes_pandas(use: Use) -> bool:
    is_from_spark = use.is_surely_spark or "pyspark" in use.receiver
    return use.name in _TO_PANDAS or (use.name == "to_pandas" and is_from_spark)


def _joins(use: Use) -> bool:
    if use.name != "join":
        return use.name in _JOINS
    return bool(use.argument) and not _SEPARATOR.search(use.receiver[-1])


def _makes_rdd(use: Use) -> bool:
    if use.name == "textFile":
        return _READERS.isdisjoint(use.receiver)
    if use.name == "range":
        return use.is_on(_CONTEXTS)
    return use.name in _MAKING_RDDS and use.following not in _ABOUT_PARTITIONS


def _makes_frame(use: Use) -> bool:
    if use.name == "read" and use.following in _READING:
        return True
    is_of_session = use.name in _MAKING_FRAMES_OF_SESSION and use.is_on(_SESSIONS)
    return is_of_session or use.name in _MAKING_FRAMES or _runs_sql(use)


def _runs_sql(use: Use) -> bool:
    return use.name == "sql" and (bool(use.argument) or use.is_on(_SESSIONS))


def _streams(use: Use) -> bool:
    return use.name in ("readStream", "writeStream")


_JUDGES = {
    "collect": _collects,
    "dataframe": _makes_frame,
    "join": _joins,
    "rdd": _makes_rdd,
    "sql": _runs_sql,
    "streaming": _streams,
    "topandas": _makes_pandas,
}
