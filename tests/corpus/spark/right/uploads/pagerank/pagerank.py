import sys
from pyspark.sql import SparkSession


def contributions(targets, rank):
    for target in targets:
        yield target, rank / len(targets)


spark = SparkSession.builder.appName("PageRank").getOrCreate()
lines = spark.read.text(sys.argv[1]).rdd.map(lambda r: r[0])
links = lines.map(lambda l: tuple(l.split())).distinct().groupByKey().cache()
ranks = links.mapValues(lambda _: 1.0)

for i in range(int(sys.argv[3])):
    shares = links.join(ranks).flatMap(lambda x: contributions(x[1][0], x[1][1]))
    ranks = shares.reduceByKey(lambda a, b: a + b).mapValues(lambda r: 0.15 + 0.85 * r)

ranks.map(lambda x: f"{x[0]}\t{x[1]:.5f}").coalesce(1).saveAsTextFile(sys.argv[2])
spark.stop()
