import sys
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

def main():
    spark = SparkSession.builder.appName("Ratings").getOrCreate()
    ratings = spark.read.option("sep", "\t").option("inferSchema", True).csv(sys.argv[1]) \
        .toDF("user_id", "movie_id", "rating", "timestamp")
    summary = ratings.groupBy("movie_id") \
        .agg(F.count("*").alias("num_ratings"), F.avg("rating").alias("avg_rating")) \
        .filter(F.col("num_ratings") >= 20) \
        .select("movie_id", F.format_number("avg_rating", 2).alias("avg_rating"))
    summary.write.option("sep", "\t").csv(sys.argv[2])
    spark.stop()

if __name__ == "__main__":
    main()
