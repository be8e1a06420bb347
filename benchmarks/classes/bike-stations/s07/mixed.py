import sys
from pyspark.sql import SparkSession

tripsFile, stationsFile, outDir = sys.argv[1], sys.argv[2], sys.argv[3]
spark = SparkSession.builder.config("spark.ui.showConsoleProgress", "false").getOrCreate()
spark.udf.register("mins", lambda total, n: "%.2f" % (total / n / 60))

rides = spark.read.csv(tripsFile, header=True)
rides = rides.withColumn("duration", rides.duration.cast("long")).dropna(how="any", subset=["start_station"])
docks = spark.read.csv(stationsFile, header=True)
rides.join(docks, rides.start_station == docks.station_id).createOrReplaceTempView("everything")

counted = spark.sql(
    "select district, name, "
    "sum(case when duration between 60 and 86400 then 1 else 0 end) rides, "
    "sum(if(duration between 60 and 86400, duration, 0)) seconds "
    "from everything group by district, name having rides > 0"
)
counted.createOrReplaceTempView("counted")

spark.sql(
    "select concat_ws('\t', district, name, rides, mins(seconds, rides)) from "
    "(select c.*, row_number() over (partition by district order by -rides, name) pos from counted c) "
    "where pos in (1, 2, 3) order by district, pos"
).write.mode("overwrite").text(outDir)
