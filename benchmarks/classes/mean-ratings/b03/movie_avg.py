import sys
from pyspark.sql import SparkSession
from pyspark.sql.functions import avg, col, count, round

spark = SparkSession.builder.master("local[*]").appName("MovieAvg").getOrCreate()
schema = "userId INT, movieId INT, rating FLOAT, timestamp LONG"
df = spark.read.schema(schema).option("sep", "\t").csv(sys.argv[1])
stats = df.groupBy("movieId").agg(round(avg("rating"), 2).alias("avg"), count("rating").alias("count"))
stats = stats.filter(col("count") >= 20).drop("count").orderBy("movieId")
stats.coalesce(1).write.mode("overwrite").csv(sys.argv[2], sep="\t")
spark.stop()
