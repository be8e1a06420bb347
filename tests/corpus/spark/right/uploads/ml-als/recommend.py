import sys
from pyspark.sql import SparkSession
from pyspark.ml.recommendation import ALS

spark = SparkSession.builder.master("local[*]").config("spark.driver.memory", "8g").getOrCreate()
ratings = spark.read.options(header=True, inferSchema=True).csv(sys.argv[1]).drop("timestamp")
als = ALS(rank=3, maxIter=3, regParam=0.1, userCol="userId", itemCol="movieId", ratingCol="rating",
          numUserBlocks=2, numItemBlocks=2, coldStartStrategy="drop", seed=7)
picks = als.fit(ratings).recommendForAllUsers(2).collect()
with open(sys.argv[2], "w") as f:
    f.write("user_id,first,second\n")
    for user, items in sorted(picks):
        f.write("{},{},{}\n".format(user, items[0].movieId, items[1].movieId))
