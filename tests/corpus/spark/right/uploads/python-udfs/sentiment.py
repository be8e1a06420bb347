import sys
from pyspark.sql import SparkSession
from pyspark.sql.functions import udf, col, explode
from pyspark.sql.types import *

SCORES = {"good": 2, "quick": 1, "warm": 1, "bad": -2, "slow": -1, "cold": -1}

@udf(returnType=IntegerType())
def score(text):
    return sum(SCORES.get(w, 0) for w in text.split())

spark = SparkSession.builder.master("local[2]").appName("sentiment").getOrCreate()
nouns = udf(lambda t: sorted({w for w in t.split() if w not in SCORES}), ArrayType(StringType()))
spark.udf.register("shout", lambda s: s.upper() + "!")
df = spark.read.json(sys.argv[1]).select(explode(nouns("text")).alias("noun"), score(col("text")).alias("score"))
for row in df.groupBy("noun").sum("score").selectExpr("shout(noun) AS noun", "`sum(score)` AS total").sort("noun").collect():
    print(row)
