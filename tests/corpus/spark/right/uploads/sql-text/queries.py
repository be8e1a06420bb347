from pyspark.sql import SparkSession
from sys import argv

spark = SparkSession \
    .builder \
    .appName("Python Spark SQL") \
    .config("spark.some.config.option", "some-value") \
    .getOrCreate()

spark.sql(f"CREATE TEMPORARY VIEW movies USING csv OPTIONS (path '{argv[2]}', header 'true')")
spark.read.csv(argv[1], header=True, schema="userId INT, movieId INT, rating DOUBLE, ts LONG").createOrReplaceTempView("ratings")

spark.sql("""
    WITH tagged AS (
        SELECT genre, title, rating, year(from_unixtime(ts)) AS year
        FROM ratings JOIN movies USING (movieId)
        LATERAL VIEW explode(split(genres, '[|]')) g AS genre
    ), ranked AS (
        SELECT genre, title, ROUND(AVG(rating), 2) AS mean, MIN(year) AS since,
               RANK() OVER (PARTITION BY genre ORDER BY AVG(rating) DESC, title) AS place
        FROM tagged GROUP BY genre, title
    )
    SELECT genre, title, mean, since FROM ranked WHERE place = 1 ORDER BY genre
""").show(truncate=False)
