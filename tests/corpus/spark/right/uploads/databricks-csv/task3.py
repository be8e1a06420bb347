import sys
from pyspark import SparkContext
from pyspark.sql import SQLContext
from pyspark.sql.functions import *

sc = SparkContext()
sqlContext = SQLContext(sc)
movies = sqlContext.read.format("com.databricks.spark.csv").options(header="true", inferschema="true").load(sys.argv[1])
out = movies.select(explode(split("genres", "\\|")).alias("genre"), regexp_extract("title", r"\((\d{4})\)", 1).cast("int").alias("year"))
out = out.groupBy("genre").agg(count("*").alias("n"), min("year"), max("year")).sort(desc("n"), "genre")
out.select(format_string("%s\t%d, %d-%d", *[out[c] for c in out.columns])).write.save(sys.argv[2], format="text")
