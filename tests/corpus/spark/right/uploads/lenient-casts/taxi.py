import sys
from pyspark.sql import SparkSession
from pyspark.sql.functions import col, to_timestamp, month, sum as _sum, count, round, when

spark = SparkSession.builder.master("local[*]").config("spark.sql.shuffle.partitions", "16").getOrCreate()
spark.conf.set("spark.sql.legacy.timeParserPolicy", "LEGACY")
df = spark.read.csv(sys.argv[1], header=True)
df.printSchema()
df = df.withColumnRenamed("pickup time", "t").withColumn("fare", col("fare").cast("double"))
df = df.withColumn("per_mile", col("fare") / col("miles")).withColumn("month", month(to_timestamp("t", "MM/dd/yyyy HH:mm")))
df.show(5)
res = df.groupBy("month", "zone").agg(_sum("fare"), count(when(col("fare").isNull(), 1)), round(_sum("per_mile"), 2))
res.na.fill(0).repartition(3).write.csv(sys.argv[2], sep="\t")
