import sys

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.appName("Revenue by city").getOrCreate()
orders = spark.read.csv(sys.argv[1], header=True)
shops = spark.read.csv(sys.argv[2], header=True)

paid = orders.where((F.col("status") == "paid") & (F.col("quantity") != "n/a"))
amount = F.col("quantity").cast("int") * F.col("unitprice").cast("decimal(10,2)")
cities = (
    paid.join(shops, "shop_id")
    .groupBy("city")
    .agg(F.count("*").alias("orders"), F.sum(amount).alias("revenue"))
)
cities.orderBy(F.desc("revenue")).write.csv(sys.argv[3], header=True)
spark.stop()
