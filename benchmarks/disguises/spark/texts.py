"""Other names for a program's columns and views, and its SQL written afresh, in any language."""

import random
import re

from benchmarks.disguises.names import WORDS

_STRING = re.compile(r'"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"' + r"|'(?:\\.|[^'\\\n])*'")
_NAMED_BY_CALL = re.compile(
    r"""(?:\.alias|\.as|\.withColumn|TempView|TempTable)\(["'](\w+)["']| as "(\w+)\""""
)
_NAMED_IN_SQL = re.compile(r"(?i)\bas +(\w+)\b(?! *\()|(\w+) +as +\(|\b(?:from|join) \w+ (\w\w?)\b")
_SQL_START = re.compile(r"(?i)\b(select|from|where|group by|order by)\b")
_KEYWORD = re.compile(
    r"(?i)(?<![\w{$.])(select|from|where|group|order|by|join|on|as|and|or|over|partition|desc|with"
    r"|between|is|not|null|having|row_number|avg|sum)\b"
)
_FIXED = "as select int double decimal on count name district duration station_id"
"""Words of SQL, and the columns of the benchmark's data."""


def rename_columns(source: str, rng: random.Random) -> str:
    """Renames what `alias`, `withColumn`, a view or SQL's `AS` names."""
    found = _NAMED_BY_CALL.findall(source)
    for string in filter(_SQL_START.search, _STRING.findall(source)):
        found += _NAMED_IN_SQL.findall(string)
    own = sorted({"".join(each) for each in found if "".join(each).lower() not in _FIXED.split()})
    new = {old: f"{rng.choice(WORDS.split())}_{number}" for number, old in enumerate(own)}

    def in_string(string: re.Match[str]) -> str:
        word = r"\\.|(?<![\w{$%])\w+\b(?!\()"
        return re.sub(word, lambda each: new.get(each[0], each[0]), string[0])

    def as_attribute(name: re.Match[str]) -> str:
        return new.get(name[0], name[0])

    return re.sub(r"(?<=\.)\w+\b(?![(\w])", as_attribute, _STRING.sub(in_string, source))


def restyle_sql(source: str, _rng: random.Random) -> str:
    """Swaps the case of SQL's keywords, and changes its spacing."""

    def restyled(string: re.Match[str]) -> str:
        if not _SQL_START.search(string[0]):
            return string[0]
        return _KEYWORD.sub(lambda word: word[0].swapcase(), string[0]).replace(", ", " ,  ")

    return _STRING.sub(restyled, source)


def use_synonyms(source: str, _rng: random.Random) -> str:
    """Calls the other of two methods that do the same, and caches and repartitions needlessly."""
    source = re.sub(r"\.where\(", ".filter(", source)
    source = re.sub(r"\.filter\((?=[\"'$]|(\w+\.)?col\()", ".where(", source)
    source = re.sub(r"\.(coalesce|repartition)\(1\)", ".repartition(1).cache()", source)
    source = re.sub(r"\.(reduceByKey|groupByKey|withColumn)\(", r".persist().\1(", source)
    return source.replace(".registerTempTable(", ".createOrReplaceTempView(")
