import sys
from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("alerts").getOrCreate()
events = spark.readStream.format("json").schema("time string, sensor string, value int").load(sys.argv[1])
query = (events.where("value > 30").writeStream.format("csv")
         .option("path", sys.argv[2]).option("checkpointLocation", "/tmp/alerts-checkpoint")
         .trigger(once=True).start())
query.awaitTermination()
