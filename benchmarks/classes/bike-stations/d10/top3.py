import sys

from pyspark.sql import SparkSession
from pyspark.sql.functions import avg, col, count, round, row_number
from pyspark.sql.window import Window

trips_path = sys.argv[1]
stations_path = sys.argv[2]
output_path = sys.argv[3]

# Create the Spark session
spark = SparkSession.builder.appName("Top 3 stations").getOrCreate()

# Load the data
trips = spark.read.csv(trips_path, header=True, inferSchema=True)
stations = spark.read.csv(stations_path, header=True, inferSchema=True)

# Keep only valid trips
valid = trips.filter(col("start_station").isNotNull()).filter((col("duration") >= 60) & (col("duration") <= 86400))

# Count the trips and average the duration
station_stats = valid.groupBy("start_station").agg(
    count("*").alias("trip_count"),
    round(avg("duration") / 60, 2).alias("avg_duration"),
)

with_names = station_stats.join(stations, station_stats["start_station"] == stations["station_id"], "inner")

# Rank within each district
window = Window.partitionBy("district").orderBy(col("trip_count").desc(), col("name").asc())
ranked = with_names.withColumn("rank", row_number().over(window))
top3 = ranked.filter(col("rank") <= 3).orderBy("district", "rank")

top3.select("district", "name", "trip_count", col("avg_duration").cast("decimal(10,2)")) \
    .write.mode("overwrite").csv(output_path, sep="\t")

spark.stop()
