from __future__ import annotations

import sys

import pyspark.sql.functions as sf
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.window import Window


def extract(spark: SparkSession, path: str) -> DataFrame:
    return spark.read.options(header=True).csv(path)


def drop_outliers(df: DataFrame) -> DataFrame:
    seconds = sf.col("duration").cast("int")
    return df.select(sf.col("start_station").alias("station_id"), seconds.alias("seconds")).filter(
        ~((sf.col("seconds") < 60) | (sf.col("seconds") > 86400))
    )


def aggregate(df: DataFrame) -> DataFrame:
    return df.groupBy("station_id").agg(
        sf.count("seconds").alias("departures"),
        sf.round(sf.mean("seconds") / 60.0, 2).alias("mean_minutes"),
    )


def top_n(df: DataFrame, n: int = 3) -> DataFrame:
    order = Window.partitionBy(sf.col("district")).orderBy(sf.col("departures").desc(), sf.col("name").asc())
    return df.select("*", sf.rank().over(order).alias("position")).where(sf.col("position") <= n)


def main() -> None:
    trips_path, stations_path, out_path = sys.argv[1:]
    spark = SparkSession.builder.config("spark.sql.shuffle.partitions", 4).getOrCreate()
    try:
        usage = aggregate(drop_outliers(extract(spark, trips_path)))
        ranked = top_n(usage.join(extract(spark, stations_path), ["station_id"]))
        line = sf.format_string("%s\t%s\t%d\t%.2f", "district", "name", "departures", "mean_minutes")
        ranked.orderBy("district", "position").select(line).write.text(out_path)
    finally:
        spark.stop()


if __name__ == "__main__":
    main()
