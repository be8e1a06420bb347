"""The best-rated films that have enough ratings."""

import sys

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F


def best(ratings: DataFrame, movies: DataFrame, least: int) -> DataFrame:
    means = ratings.groupBy("movieId").agg(F.round(F.avg("rating"), 2).alias("mean"), F.count("*").alias("n"))
    return (
        means.where(F.col("n") >= least)
        .join(F.broadcast(movies), "movieId")
        .orderBy(F.desc("mean"), "title")
        .select("title", "mean", "n")
    )


def main() -> int:
    ratings_path, movies_path, least, output = sys.argv[1:]
    spark = SparkSession.builder.appName("top movies").getOrCreate()
    try:
        read = spark.read.option("header", True).option("inferSchema", True).csv
        result = best(read(ratings_path), read(movies_path), int(least))
        result.coalesce(1).write.mode("overwrite").option("header", True).csv(output)
    finally:
        spark.stop()
    return 0


if __name__ == "__main__":
    sys.exit(main())
