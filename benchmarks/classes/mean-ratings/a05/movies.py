from pyspark import SparkContext
from sys import argv

sc = SparkContext(appName="movies")
(sc.textFile(argv[1])
   .map(lambda s: s.split("\t"))
   .map(lambda f: (f[1], int(f[2])))
   .aggregateByKey((0, 0), lambda acc, v: (acc[0] + v, acc[1] + 1), lambda a, b: (a[0] + b[0], a[1] + b[1]))
   .filter(lambda p: p[1][1] >= 20)
   .map(lambda p: "%s\t%.2f" % (p[0], p[1][0] / p[1][1]))
   .saveAsTextFile(argv[2]))
