import sys
from pyspark import SparkContext
from pyspark.sql import SQLContext, Row

sc = SparkContext()
sqlContext = SQLContext(sc)
parts = sc.textFile(sys.argv[1]).map(lambda l: l.split("\t"))
sqlContext.createDataFrame(parts.map(lambda p: Row(movie=p[1], rating=float(p[2])))).registerTempTable("ratings")
good = sqlContext.sql("SELECT movie, a FROM (SELECT movie, AVG(rating) a, COUNT(rating) c FROM ratings GROUP BY movie) WHERE c >= 20")
good.rdd.map(lambda r: "{}\t{:.2f}".format(r.movie, r.a)).saveAsTextFile(sys.argv[2])
