import sys

from pyspark.sql import SparkSession

QUERY = """
    SELECT s.city, COUNT(*) AS orders, ROUND(SUM(o.quantity * o.unit_price), 2) AS revenue
    FROM orders o JOIN shops s ON o.shop_id = s.shop_id
    WHERE o.status = 'paid' AND CAST(o.quantity AS INT) IS NOT NULL
    GROUP BY s.city
    ORDER BY revenue DESC
"""

spark = SparkSession.builder.master("local[*]").config("spark.driver.memory", "4g").getOrCreate()
for name, path in zip(["orders", "shops"], sys.argv[1:]):
    table = spark.read.option("header", "true").option("inferSchema", "true").csv(path)
    table.createOrReplaceTempView(name)
spark.sql(QUERY).coalesce(1).write.mode("overwrite").option("header", "true").csv(sys.argv[3])
