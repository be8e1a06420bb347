import sys
from pyspark.sql import SparkSession
from pyspark.sql.functions import window, col, date_format
from pyspark.sql.types import StructType

spark = SparkSession.builder.appName("sensors").config("spark.sql.shuffle.partitions", "2").getOrCreate()
schema = StructType().add("time", "timestamp").add("sensor", "string").add("value", "integer")
events = spark.readStream.schema(schema).option("maxFilesPerTrigger", 1).json(sys.argv[1])
sums = events.groupBy(window("time", "15 minutes"), "sensor").sum("value")
query = sums.writeStream.queryName("sums").outputMode("complete").format("memory").start()
query.processAllAvailable()
query.stop()
for r in spark.table("sums").select(date_format(col("window.start"), "HH:mm").alias("t"), "sensor", "sum(value)").orderBy("t", "sensor").collect():
    print(*r)
