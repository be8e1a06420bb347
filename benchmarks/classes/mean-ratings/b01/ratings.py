import sys
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
df = spark.read.csv(sys.argv[1], sep="\t", inferSchema=True).toDF("user", "movie", "rating", "time")
df = df.groupBy("movie").agg(F.avg("rating").alias("mean"), F.count("*").alias("n"))
df.filter(F.col("n") >= 20).select("movie", F.format_number("mean", 2)).write.csv(sys.argv[2], sep="\t")
