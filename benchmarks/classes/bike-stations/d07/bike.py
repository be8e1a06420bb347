import sys
from pyspark.sql import SparkSession
from pyspark.sql.window import Window
import pyspark.sql.functions as f

if __name__ == "__main__":
    spark = SparkSession.builder.appName("bike").getOrCreate()

    trips = spark.read.csv(sys.argv[1], header=True, inferSchema=True)
    stations = spark.read.csv(sys.argv[2], header=True, inferSchema=True)

    result = (trips
        .filter((f.col("duration") >= 60) & (f.col("duration") <= 86400))
        .join(stations, f.col("start_station") == f.col("station_id"))
        .groupBy("district", "name")
        .agg(f.count("*").alias("count"), f.avg("duration").alias("avg_duration"))
        .withColumn("rn", f.row_number().over(Window.partitionBy("district").orderBy(f.col("count").desc(), "name")))
        .filter("rn <= 3")
        .orderBy("district", "rn")
        .select("district", "name", "count", f.format_number(f.col("avg_duration") / 60, 2).alias("avg")))

    result.show()
    result.coalesce(1).write.option("sep", "\t").mode("overwrite").csv(sys.argv[3])
    spark.stop()
