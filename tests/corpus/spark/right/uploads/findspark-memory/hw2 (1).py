import findspark
findspark.init()

import sys
import pyspark
from pyspark.sql import SparkSession

spark = (SparkSession.builder.master("local[8]")
         .config("spark.driver.memory", "15g")
         .config("spark.executor.memory", "8g")
         .config("spark.driver.maxResultSize", "4g")
         .config("spark.ui.port", "4050")
         .appName("hw2").getOrCreate())
sc = spark.sparkContext

data = sc.textFile(sys.argv[1])
header = data.first()
pairs = data.filter(lambda row: row != header).map(lambda row: row.split(",")).map(lambda f: (int(f[1]), float(f[2])))
sums = pairs.aggregateByKey((0.0, 0), lambda a, v: (a[0] + v, a[1] + 1), lambda a, b: (a[0] + b[0], a[1] + b[1]))
for movie, mean in sums.mapValues(lambda s: s[0] / s[1]).sortByKey().collect():
    print("{}\t{:.3f}".format(movie, mean))
