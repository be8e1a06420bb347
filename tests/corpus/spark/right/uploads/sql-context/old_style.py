from pyspark import SparkContext
from pyspark.sql import SQLContext, Row
import sys

sc = SparkContext(appName="Lab4")
sqlContext = SQLContext(sc)

parts = sc.textFile(sys.argv[1]).filter(lambda l: not l.startswith("userId")).map(lambda l: l.split(","))
rows = parts.map(lambda p: Row(user=int(p[0]), movie=int(p[1]), rating=float(p[2])))
df = sqlContext.createDataFrame(rows)
df.registerTempTable("ratings")
sqlContext.cacheTable("ratings")
sqlContext.registerFunction("band", lambda r: "high" if r >= 4 else "low")

res = sqlContext.sql("SELECT user, band(rating) AS band, COUNT(*) AS n FROM ratings GROUP BY user, band(rating) ORDER BY user, band")
res.rdd.map(lambda r: "%s\t%s\t%s" % (r.user, r.band, r.n)).saveAsTextFile(sys.argv[2])
