import sys
from pyspark import SparkContext

sc = SparkContext("local", "ratings")
lines = sc.textFile(sys.argv[1])
pairs = lines.map(lambda l: l.split("\t")).map(lambda x: (x[1], (float(x[2]), 1)))
totals = pairs.reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1]))
means = totals.filter(lambda x: x[1][1] >= 20).mapValues(lambda x: x[0] / x[1])
means.map(lambda x: "%s\t%.2f" % x).saveAsTextFile(sys.argv[2])
