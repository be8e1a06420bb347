import sys
from pyspark.sql import SparkSession, Window
import pyspark.sql.functions as f

spark = SparkSession.builder.getOrCreate()
sales = spark.read.parquet(sys.argv[1])
sales.write.partitionBy("shop").mode("overwrite").parquet("staging/sales")
totals = spark.read.load("staging/sales").groupBy("shop", "item").agg(f.sum("units").alias("units"))
by_shop = Window.partitionBy("shop").orderBy(f.col("units").desc(), "item")
totals.withColumn("place", f.row_number().over(by_shop)).filter("place <= 2").write.parquet(sys.argv[2])
