"""Busiest docks in each district."""
import csv
import heapq
import sys
from operator import add

from pyspark.sql import SparkSession

MIN_SECONDS = 60
MAX_SECONDS = 86_400
K = 3


def read_csv(sc, path):
    def skip_header(index, lines):
        if index == 0:
            next(lines, None)
        return csv.reader(lines)
    return sc.textFile(path).mapPartitionsWithIndex(skip_header)


def is_valid(trip):
    return bool(trip[1]) and bool(trip[4]) and MIN_SECONDS <= float(trip[4]) <= MAX_SECONDS


def keep_best(best, more):
    return heapq.nsmallest(K, best + more)


def main(trips_path, stations_path, output_path):
    spark = SparkSession.builder.appName("busiest").getOrCreate()
    sc = spark.sparkContext
    valid = read_csv(sc, trips_path).filter(is_valid).cache()
    counts = valid.map(lambda t: (t[1], 1)).reduceByKey(add)
    minutes = valid.map(lambda t: (t[1], float(t[4]) / 60)).reduceByKey(add)
    docks = read_csv(sc, stations_path).keyBy(lambda s: s[0])

    def candidate(value):
        (n, total), dock = value
        return dock[2], [(-n, dock[1], total / n)]

    best = counts.join(minutes).join(docks).values().map(candidate).reduceByKey(keep_best)
    lines = best.sortByKey().flatMap(
        lambda kv: ["\t".join([kv[0], name, str(-n), format(avg, ".2f")]) for n, name, avg in kv[1]]
    )
    lines.coalesce(1).saveAsTextFile(output_path)
    spark.stop()


if __name__ == "__main__":
    main(*sys.argv[1:4])
