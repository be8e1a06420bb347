import sys
from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("query").getOrCreate()
df = spark.read.csv(sys.argv[1], sep="\t", inferSchema=True).toDF("user", "movie", "rating", "ts")
df.createOrReplaceTempView("ratings")
result = spark.sql("""
    SELECT movie, CAST(AVG(rating) AS DECIMAL(4, 2)) AS average
    FROM ratings
    GROUP BY movie
    HAVING COUNT(*) >= 20
    ORDER BY movie
""")
result.write.csv(sys.argv[2], sep="\t")
