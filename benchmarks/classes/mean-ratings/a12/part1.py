import sys
from pyspark import SparkContext

sc = SparkContext(appName="Part1")

# read and split the input
rdd1 = sc.textFile(sys.argv[1])
rdd2 = rdd1.map(lambda x: x.split("\t"))
# (movie, (rating, 1))
rdd3 = rdd2.map(lambda x: (x[1], (int(x[2]), 1)))
rdd4 = rdd3.reduceByKey(lambda x, y: (x[0] + y[0], x[1] + y[1]))
rdd5 = rdd4.filter(lambda x: x[1][1] >= 20)
rdd6 = rdd5.map(lambda x: "{}\t{:.2f}".format(x[0], x[1][0] / x[1][1]))
rdd6.saveAsTextFile(sys.argv[2])
