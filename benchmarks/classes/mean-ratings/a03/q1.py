import sys
from pyspark import SparkContext
sc = SparkContext()
data = sc.textFile(sys.argv[1]).map(lambda x: x.split('\t'))
data = data.map(lambda x: (x[1], int(x[2]))).groupByKey().mapValues(list)
data = data.filter(lambda x: len(x[1]) >= 20)
data = data.map(lambda x: f"{x[0]}\t{sum(x[1]) / len(x[1]):.2f}")
data.saveAsTextFile(sys.argv[2])
