"""What Spark's methods mean for similarity, by their names, which are alike in every language."""

from .words import names

SESSION_CLASSES = names("""
    HiveContext JavaSparkContext SQLContext SparkConf SparkContext SparkSession StreamingContext
""")
"""Starting Spark with these has no shape: everybody copies it from the same few pages."""

SETTING_UP = (
    "appName", "builder", "conf", "enable", "format", "get", "master", "option", "read", "schema",
    "set", "sparkContext", "sqlContext", "udf",
)  # fmt: skip
"""How the names start of what gives a session again, or a reader of its files."""

READING = names("""
    binaryFiles csv json load orc parquet sequenceFile text textFile wholeTextFiles
""")

WRITERS = names("write writeStream writeTo")

OUTPUTS = ("saveAs", "show", "pprint", "to_csv", "to_json", "to_parquet", "savetxt")
"""How the names start of the other calls by which data leaves the program."""

LOOPS = names("foreach foreachBatch foreachPartition foreachRDD forEach")

CHANGING_NOTHING = names("""
    asc cache checkpoint coalesce hint localCheckpoint persist repartition setName unpersist
""")
"""These give the same rows, and can be put anywhere in a chain."""

ACTIONS = names("""
    aggregate collect collectAsMap countByKey countByValue first fold head reduce take takeOrdered
    toPandas top
""")
"""What these give is no longer an RDD or a DataFrame."""

NAMING_VIEWS = names("""
    createGlobalTempView createOrReplaceGlobalTempView createOrReplaceTempView createTempView
    registerTempTable
""")

SAME_AS = {
    "as": "alias",
    "collectAsList": "collect",
    "drop_duplicates": "dropDuplicates",
    "groupby": "groupBy",
    "mapToPair": "map",
    "mean": "avg",
    "toLocalIterator": "collect",
    "unionAll": "union",
    "where": "filter",
}
