import argparse
from collections import Counter, defaultdict

from pyspark import SparkContext


def summarise(partition):
    """In-mapper combining, as in lecture 4."""
    rides, seconds = Counter(), Counter()
    for line in partition:
        _, origin, _, _, duration, _ = line.rstrip("\n").split(",")
        if origin == "" or not duration.isnumeric():
            continue
        duration = int(duration)
        if duration < 60 or duration > 60 * 60 * 24:
            continue
        rides[origin] += 1
        seconds[origin] += duration
    for origin in rides:
        yield origin, (rides[origin], seconds[origin])


def run():
    parser = argparse.ArgumentParser()
    parser.add_argument("trips")
    parser.add_argument("stations")
    parser.add_argument("output")
    args = parser.parse_args()

    sc = SparkContext()
    usage = sc.textFile(args.trips, 8).mapPartitions(summarise) \
        .foldByKey((0, 0), lambda u, v: tuple(map(sum, zip(u, v)))).collectAsMap()

    table = defaultdict(list)
    for line in sc.textFile(args.stations).toLocalIterator():
        key, name, area = line.split(",")
        if key in usage:
            n, total = usage[key]
            table[area].append((-n, name, total / 60.0 / n))

    report = ["%s\t%s\t%s\t%0.2f" % (area, name, abs(n), mean)
              for area, entries in sorted(table.items())
              for n, name, mean in sorted(entries)[:3]]
    sc.parallelize(report).repartition(1).saveAsTextFile(args.output)


run()
