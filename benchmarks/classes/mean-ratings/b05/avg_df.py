import sys
import pyspark.sql.functions as f
from pyspark.sql import SparkSession
from pyspark.sql.types import StructType, StructField, IntegerType, LongType

spark = SparkSession.builder.appName("avg").getOrCreate()
schema = StructType([StructField("user", IntegerType()), StructField("movie", IntegerType()),
                     StructField("rating", IntegerType()), StructField("ts", LongType())])
data = spark.read.csv(sys.argv[1], sep="\t", schema=schema)
agg = data.groupBy("movie").agg(f.count("rating").alias("votes"), f.mean("rating").alias("score"))
agg = agg.where(agg.votes >= 20)
agg.select("movie", agg.score.cast("decimal(3,2)")).write.csv(sys.argv[2], sep="\t")
