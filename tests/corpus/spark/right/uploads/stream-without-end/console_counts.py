import sys
from pyspark.sql import SparkSession
from pyspark.sql.functions import explode, split

spark = SparkSession.builder.appName("StructuredWordCount").config("spark.sql.shuffle.partitions", 2).getOrCreate()
lines = spark.readStream.text(sys.argv[1])
counts = lines.select(explode(split(lines.value, " ")).alias("word")).groupBy("word").count().orderBy("word")
query = counts.writeStream.outputMode("complete").format("console").start()
query.awaitTermination()
