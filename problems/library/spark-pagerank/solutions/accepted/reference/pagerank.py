import sys
from operator import add

from pyspark import SparkContext


def shares(row):
    article, (targets, rank) = row
    yield article, 0.0  # so that an article which receives nothing still gets a rank
    for target in targets:
        yield target, rank / len(targets)


sc = SparkContext(appName="PageRank")
pairs = sc.textFile(sys.argv[1]).map(str.split)
links = (
    pairs.flatMap(lambda pair: [(pair[0], {pair[1]}), (pair[1], set())])
    .reduceByKey(set.union)
    .cache()
)
partitions = links.getNumPartitions()
ranks = links.mapValues(lambda _: 1.0)
for _ in range(int(sys.argv[2])):
    received = links.join(ranks, partitions).flatMap(shares).reduceByKey(add, partitions)
    ranks = received.mapValues(lambda total: 0.15 + 0.85 * total)
ranks.map(lambda row: f"{row[0]}\t{row[1]}").saveAsTextFile(sys.argv[3])
sc.stop()
