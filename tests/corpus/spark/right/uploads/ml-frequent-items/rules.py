import sys
from pyspark.ml.fpm import FPGrowth
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

spark = SparkSession.builder.master("local").getOrCreate()
baskets = spark.sparkContext.textFile(sys.argv[1]).map(lambda l: (l.split(),)).toDF(["items"])
model = FPGrowth(minSupport=0.2, minConfidence=0.5).fit(baskets)
rules = model.associationRules.select(
    F.concat_ws("+", F.array_sort("antecedent")).alias("if"), F.col("consequent")[0].alias("then"), F.round("confidence", 3).alias("confidence"))
rules.write.format("json").save(sys.argv[2])
