"""The words of `rules.forbid` that ban the same on Spark, whatever a program's language."""

_MEANINGS = {
    "collect": "bringing a whole RDD or DataFrame to the driver, also by collectAsMap, "
    "collectAsList, toLocalIterator or toPandas",
    "topandas": "turning a DataFrame into one of pandas or Arrow",
    "join": "Spark’s joins, outer and cross ones too",
    "rdd": "RDDs, as from textFile, parallelize or .rdd",
    "dataframe": "DataFrames and Datasets, as from spark.read, createDataFrame, toDF or spark.sql",
    "sql": "queries written as text, by spark.sql",
    "mllib": "Spark’s libraries for machine learning, ml and mllib",
    "graphx": "Spark’s libraries for graphs",
    "streaming": "Spark’s streaming, structured or not",
}
_OTHER_SPELLINGS = {"rdds": "rdd", "dataframes": "dataframe", "dataset": "dataframe"}
_PACKAGES = ("pyspark.", "org.apache.spark.")


def ban_of(word: str) -> str | None:
    """Gives a word's one spelling, or None if it has only its meaning in each language.

    A name within Spark's package is spelt as the rest of it, after a dot: `.sql.functions`.
    """
    for package in _PACKAGES:
        if word.startswith(package):
            return f".{word.removeprefix(package)}"
    name = _OTHER_SPELLINGS.get(word.lower(), word.lower())
    return name if name in _MEANINGS else None


def meaning_of(word: str) -> str | None:
    """Says what a word bans, for a problem's page. None if the word speaks for itself."""
    ban = ban_of(word)
    if ban == ".sql":
        return "all of that package, with SparkSession, toDF and SQL"
    return _MEANINGS.get(ban or "")
