import sys
from pyspark import SparkContext

sc = SparkContext("local", "combine")
ratings = sc.textFile(sys.argv[1]).map(lambda row: row.split("\t")).map(lambda row: (row[1], float(row[2])))
sumCount = ratings.combineByKey(lambda v: (v, 1),
                                lambda c, v: (c[0] + v, c[1] + 1),
                                lambda c, d: (c[0] + d[0], c[1] + d[1]))
kept = sumCount.filter(lambda row: row[1][1] >= 20)
kept.mapValues(lambda c: format(c[0] / c[1], ".2f")).map("\t".join).saveAsTextFile(sys.argv[2])
