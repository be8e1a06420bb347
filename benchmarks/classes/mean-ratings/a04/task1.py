import sys
from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("task1").getOrCreate()
rows = spark.sparkContext.textFile(sys.argv[1]).map(lambda line: line.split("\t"))
sums = rows.map(lambda r: (r[1], float(r[2]))).reduceByKey(lambda a, b: a + b)
counts = rows.map(lambda r: (r[1], 1)).reduceByKey(lambda a, b: a + b).filter(lambda kv: kv[1] >= 20)
sums.join(counts).map(lambda kv: "{}\t{:.2f}".format(kv[0], kv[1][0] / kv[1][1])).saveAsTextFile(sys.argv[2])
spark.stop()
