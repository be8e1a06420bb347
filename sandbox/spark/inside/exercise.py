"""A PySpark program of our own, which does a little of what most coursework does.

Its argument is an empty folder. It stops early once a file named `wanted` is there.
"""

import operator
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pyspark import SparkConf, SparkContext
from pyspark.sql import SparkSession, Window, functions


def with_rdds(context: Any, folder: Path) -> Iterator[object]:
    lines = context.textFile(str(folder / "sales.csv"))
    header = lines.first()
    rows = lines.filter(lambda line: line != header).map(lambda line: line.split(","))
    pairs = rows.map(lambda row: (row[0], float(row[2]))).cache()
    totals = pairs.reduceByKey(operator.add)
    yield totals.sortByKey().map(str).saveAsTextFile(str(folder / "totals"))
    factor = context.broadcast(2)
    groups = pairs.distinct().groupByKey().mapValues(lambda values: len(values) * factor.value)
    yield groups.join(totals).join(totals).reduceByKey(max).collect()
    yield totals.coalesce(1).zipWithIndex().takeOrdered(3)
    yield context.parallelize(range(100), 20).map(lambda n: (n % 7, n)).groupByKey().count()


def with_frames(session: Any, folder: Path) -> Iterator[object]:
    sales = session.read.csv(str(folder / "sales.csv"), header=True, inferSchema=True)
    shops = session.read.option("header", True).csv(str(folder / "shops.csv"))
    amount = functions.col("amount").cast("double")
    totals = (
        sales.filter(amount.isNotNull() & (functions.lower("shop") != "none"))
        .join(shops, "shop")
        .groupBy("city")
        .agg(
            functions.round(functions.sum(amount * 2), 2).alias("total"),
            functions.avg(amount).alias("mean"),
            functions.count("*").alias("sales"),
        )
        .orderBy(functions.desc("total"), "city")
    )
    yield totals.write.mode("overwrite").csv(str(folder / "cities"), header=True)
    sales.createOrReplaceTempView("sales")
    yield session.sql(
        "SELECT shop, COUNT(DISTINCT day) AS days, MAX(CASE WHEN amount > 5 THEN 1 ELSE 0 END) AS m"
        " FROM sales WHERE year(day) > 2000 GROUP BY shop HAVING days > 0 ORDER BY days LIMIT 3"
    ).collect()
    rank = functions.row_number().over(Window.partitionBy("shop").orderBy("amount"))
    words = functions.explode(functions.split("shop", "-")).alias("word")
    yield sales.withColumn("rank", rank).select(words, "rank").distinct()._show_string()


def with_other_formats(session: Any, folder: Path) -> Iterator[object]:
    frame = session.createDataFrame([("a", 1), ("b", 2)], ["name", "number"])
    frame = frame.withColumn("upper", functions.udf(str.upper)("name")).cache()
    for name in ("json", "parquet"):
        frame.coalesce(1).write.format(name).save(str(folder / name))
        yield session.read.format(name).load(str(folder / name)).rdd.map(tuple).count()


def steps(folder: Path) -> Iterator[object]:
    context = SparkContext(conf=SparkConf().setAppName("exercise"))
    yield context
    yield from with_rdds(context, folder)
    session = SparkSession.builder.getOrCreate()
    yield from with_frames(session, folder)
    if folder.name.endswith("-0"):  # these are rarer, so loading their classes is enough
        yield from with_other_formats(session, folder)
    session.stop()


def main(folder: Path) -> None:
    sales = [f"shop-{n % 20},2020-01-{n % 28 + 1:02},{n % 97}.5\n" for n in range(2000)]
    (folder / "sales.csv").write_text("".join(["shop,day,amount\n", *sales]))
    shops = [f"shop-{n},city {n % 5}\n" for n in range(20)]
    (folder / "shops.csv").write_text("".join(["shop,city\n", *shops]))
    for _ in steps(folder):
        if (folder / "wanted").exists():
            return


if __name__ == "__main__":
    main(Path(sys.argv[1]))
