from pyspark.sql import SparkSession
import sys

spark = SparkSession.builder.master("local").appName("hw3").getOrCreate()

df1 = spark.read.format("csv").option("header", "true").option("inferSchema", "true").load(sys.argv[1])
df2 = spark.read.format("csv").option("header", "true").option("inferSchema", "true").load(sys.argv[2])
df1.registerTempTable("t")
df2.registerTempTable("s")

step1 = spark.sql("select start_station, duration from t where start_station is not null and duration >= 60 and duration <= 86400")
step1.registerTempTable("step1")
step2 = spark.sql("select start_station, count(start_station) as c, sum(duration) as total from step1 group by start_station")
step2.registerTempTable("step2")
step3 = spark.sql("select district, name, c, total / c / 60 as a from step2, s where step2.start_station = s.station_id")
step3.registerTempTable("step3")
step4 = spark.sql("select *, rank() over (partition by district order by c desc, name asc) as r from step3")
step4.registerTempTable("step4")
step5 = spark.sql("select district, name, c, a from step4 where r < 4 order by district, r")

step5.rdd.map(lambda x: x[0] + "\t" + x[1] + "\t" + str(x[2]) + "\t" + "%.2f" % x[3]).saveAsTextFile(sys.argv[3])
