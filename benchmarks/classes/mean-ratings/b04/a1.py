import sys
from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("a1").getOrCreate()
df = spark.read.csv(sys.argv[1], sep="\t", inferSchema=True)
df = df.withColumnRenamed("_c1", "movie").withColumnRenamed("_c2", "rating")
counts = df.groupBy("movie").count().filter("count >= 20")
means = df.groupBy("movie").mean("rating")
both = counts.join(means, "movie")
both.rdd.map(lambda r: "%d\t%.2f" % (r[0], r[2])).saveAsTextFile(sys.argv[2])
