import sys
from operator import add
from pyspark import SparkContext

sc = SparkContext()
pairs = sc.textFile(sys.argv[1]).map(lambda l: l.split("\t")).map(lambda p: (p[1], float(p[2]))).cache()
n = pairs.countByKey()
lines = pairs.reduceByKey(add).filter(lambda p: n[p[0]] >= 20).map(lambda p: "{0}\t{1:.2f}".format(p[0], p[1] / n[p[0]]))
lines.saveAsTextFile(sys.argv[2])
