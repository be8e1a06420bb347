import re
import sys
from itertools import groupby, islice

from pyspark import SparkConf, SparkContext
from pyspark.rdd import portable_hash

TRIP = re.compile(r"^[^,]*,([^,]+),[^,]*,[^,]*,(\d+),")


def first_three(sorted_pairs):
    for _, members in groupby(sorted_pairs, key=lambda kv: kv[0][0]):
        for (district, negative, name), mean in islice(members, 3):
            yield "{0}\t{1}\t{2:d}\t{3:.2f}".format(district, name, -negative, mean)


def expand(groups):
    lengths, infos = map(list, groups)
    if lengths and infos:
        name, district = infos[0]
        yield (district, -len(lengths), name), sum(lengths) / (len(lengths) * 60)


if __name__ == '__main__':
    _, trips_in, docks_in, out = sys.argv
    sc = SparkContext.getOrCreate(SparkConf().setAppName("secondary sort"))
    matches = sc.textFile(trips_in).map(TRIP.match).filter(lambda m: m is not None)
    lengths = matches.map(lambda m: (m.group(1), int(m.group(2)))).filter(lambda kv: not (kv[1] < 60 or kv[1] > 86400))
    docks = sc.textFile(docks_in).map(lambda s: s.split(",", 2)).map(lambda f: (f[0], f[1:]))
    keyed = lengths.cogroup(docks).values().flatMap(expand)
    ordered = keyed.repartitionAndSortWithinPartitions(2, lambda key: portable_hash(key[0]))
    ordered.mapPartitions(first_three).saveAsTextFile(out)
