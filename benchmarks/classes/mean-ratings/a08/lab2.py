import findspark
findspark.init()
from pyspark import SparkContext
import sys

sc = SparkContext("local[*]")
file = sc.textFile(sys.argv[1])
split = file.map(lambda x: x.split())
kv = split.map(lambda x: (x[1], float(x[2])))
grouped = kv.groupByKey()
enough = grouped.filter(lambda x: len(x[1]) >= 20)
avg = enough.mapValues(lambda x: sum(x) / len(x))
out = avg.sortByKey().map(lambda x: x[0] + "\t" + "%.2f" % x[1])
out.coalesce(1).saveAsTextFile(sys.argv[2])
