import sys
from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("TopStations").getOrCreate()

trips = spark.read.csv(sys.argv[1], header=True, inferSchema=True)
stations = spark.read.csv(sys.argv[2], header=True, inferSchema=True)

trips = trips.filter(F.col("start_station").isNotNull() & F.col("duration").between(60, 86400))
stats = trips.groupBy("start_station").agg(F.count("*").alias("trips"), (F.avg("duration") / 60).alias("avg_minutes"))
joined = stats.join(stations, stats.start_station == stations.station_id)

w = Window.partitionBy("district").orderBy(F.desc("trips"), F.asc("name"))
top = joined.withColumn("rank", F.row_number().over(w)).filter(F.col("rank") <= 3)

top.select("district", "name", "trips", F.format_number("avg_minutes", 2)).write.csv(sys.argv[3], sep="\t")
spark.stop()
