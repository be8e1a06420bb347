import sys
from pyspark.sql import SparkSession

spark = SparkSession.builder.appName("warehouse").enableHiveSupport().getOrCreate()
spark.sql("CREATE DATABASE IF NOT EXISTS lab")
spark.sql("USE lab")
spark.sql("DROP TABLE IF EXISTS sales")
spark.read.parquet(sys.argv[1]).write.saveAsTable("sales")
table = spark.table("sales").groupBy("shop").pivot("item").sum("units").orderBy("shop")
print(",".join(table.columns))
for row in table.toLocalIterator():
    print(",".join(str(v) for v in row))
