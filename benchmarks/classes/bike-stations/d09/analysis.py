import sys
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
reader = spark.read.option("header", "true")

trips = reader.csv(sys.argv[1]).selectExpr("start_station as station_id", "int(duration) as d")
per_station = (
    trips.where("d between 60 and 86400")
    .groupBy("station_id")
    .agg(F.expr("count(d) as n"), F.expr("avg(d) / 60 as m"))
    .join(reader.csv(sys.argv[2]), "station_id")
    .cache()
)

# a station is in the top three if fewer than three beat it
me, rival = per_station.alias("me"), per_station.alias("rival")
beats = (F.col("rival.district") == F.col("me.district")) & (
    (F.col("rival.n") > F.col("me.n")) | ((F.col("rival.n") == F.col("me.n")) & (F.col("rival.name") < F.col("me.name")))
)
winners = (
    me.join(rival, beats, "left_outer")
    .groupBy("me.district", "me.name", "me.n", "me.m")
    .agg(F.count("rival.name").alias("ahead"))
    .where(F.col("ahead") < 3)
    .sort("district", "ahead")
)

with open(sys.argv[3], "w") as out:
    for row in winners.collect():
        print(row["district"], row["name"], row["n"], "%.2f" % row["m"], sep="\t", file=out)
