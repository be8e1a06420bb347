import sys
from pyspark.sql import SparkSession

def save(batch, batch_id):
    batch.orderBy("sensor").coalesce(1).write.mode("overwrite").csv(sys.argv[2])

spark = SparkSession.builder.config("spark.sql.streaming.schemaInference", True).config("spark.sql.shuffle.partitions", 3).getOrCreate()
counts = spark.readStream.json(sys.argv[1]).groupBy("sensor").agg({"value": "max"})
stream = counts.writeStream.outputMode("complete").foreachBatch(save).trigger(availableNow=True).start()
stream.awaitTermination(600)
spark.stop()
