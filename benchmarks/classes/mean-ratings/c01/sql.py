import sys
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
spark.read.csv(sys.argv[1], sep="\t").createOrReplaceTempView("r")
spark.sql("select _c1, format_number(avg(_c2), 2) from r group by _c1 having count(*) >= 20").write.csv(sys.argv[2], sep="\t")
