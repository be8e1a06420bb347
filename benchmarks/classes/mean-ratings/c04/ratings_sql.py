from pyspark.sql import SparkSession
import sys

spark = SparkSession.builder.appName("RatingsSQL").getOrCreate()
ratings = spark.read.option("sep", "\t").schema("user_id int, movie_id int, rating double, ts long").csv(sys.argv[1])
ratings.createOrReplaceTempView("ratings")
query = "SELECT movie_id, ROUND(AVG(rating), 2) AS avg_rating FROM ratings GROUP BY movie_id HAVING COUNT(rating) >= 20"
with open(sys.argv[2], "w") as out:
    for row in spark.sql(query).collect():
        out.write("%s\t%.2f\n" % (row.movie_id, row.avg_rating))
