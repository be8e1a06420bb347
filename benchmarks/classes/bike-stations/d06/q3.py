from pyspark.sql import SparkSession
from pyspark.sql.functions import col, count, avg, desc, udf
from pyspark.sql.types import StringType
import sys

spark = SparkSession.builder.master("local[*]").appName("q3").getOrCreate()

trips_df = spark.read.option("header", True).option("inferSchema", True).csv(sys.argv[1])
stations_df = spark.read.option("header", True).option("inferSchema", True).csv(sys.argv[2])
trips_df.printSchema()

clean_df = trips_df.filter(trips_df.start_station.isNotNull())
clean_df = clean_df.filter(trips_df.duration >= 60)
clean_df = clean_df.filter(trips_df.duration <= 86400)

count_df = clean_df.groupBy("start_station").count()
avg_df = clean_df.groupBy("start_station").avg("duration")
both_df = count_df.join(avg_df, "start_station")
both_df = both_df.join(stations_df, both_df.start_station == stations_df.station_id).cache()

to_minutes = udf(lambda s: "{:.2f}".format(s / 60), StringType())

districts = [row.district for row in both_df.select("district").distinct().orderBy("district").collect()]
final_df = None
for d in districts:
    part = both_df.filter(col("district") == d).orderBy(desc("count"), "name").limit(3)
    if final_df is None:
        final_df = part
    else:
        final_df = final_df.union(part)

final_df = final_df.select("district", "name", "count", to_minutes(col("avg(duration)")))
final_df.repartition(1).write.option("sep", "\t").csv(sys.argv[3])
