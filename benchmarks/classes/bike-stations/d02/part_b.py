from pyspark.sql import SparkSession
from pyspark.sql.functions import *
from pyspark.sql.types import *
from pyspark.sql.window import Window
import sys

spark = SparkSession \
    .builder \
    .appName("Python Spark SQL basic example") \
    .getOrCreate()

tripSchema = StructType([
    StructField("trip_id", StringType(), True),
    StructField("start_station", StringType(), True),
    StructField("end_station", StringType(), True),
    StructField("start_time", TimestampType(), True),
    StructField("duration", IntegerType(), True),
    StructField("rider", StringType(), True)])

df = spark.read.format("csv").option("header", "true").schema(tripSchema).load(sys.argv[1])
df2 = spark.read.format("csv").option("header", "true").load(sys.argv[2])

df = df.na.drop(subset=["start_station", "duration"])
df = df.where((col("duration") >= 60) & (col("duration") <= 86400))
df = df.withColumn("minutes", col("duration") / 60)
df = df.join(df2, df["start_station"] == df2["station_id"], "inner")
df = df.groupBy("district", "name").agg(count("trip_id").alias("num_trips"), avg("minutes").alias("avg_min"))

windowSpec = Window.partitionBy("district").orderBy(col("num_trips").desc(), col("name"))
df = df.withColumn("row_number", row_number().over(windowSpec))
df = df.where(col("row_number") < 4).drop("row_number")
df = df.withColumn("avg_min", format_string("%.2f", col("avg_min")))
df.coalesce(1).write.mode("overwrite").option("delimiter", "\t").csv(sys.argv[3])
