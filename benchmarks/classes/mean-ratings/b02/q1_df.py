from pyspark.sql import SparkSession
from pyspark.sql.functions import *
import sys

spark = SparkSession.builder.appName("q1").getOrCreate()
ratings = spark.read.option("delimiter", "\t").csv(sys.argv[1])
result = ratings.groupBy("_c1").agg(count("_c2").alias("cnt"), avg("_c2").alias("avg_rating")) \
    .where("cnt >= 20") \
    .select(col("_c1"), format_string("%.2f", col("avg_rating")))
result.write.option("delimiter", "\t").csv(sys.argv[2])
