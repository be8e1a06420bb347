import sys

import pandas as pd
from pyspark.sql import SparkSession
from pyspark.sql.functions import pandas_udf

spark = SparkSession.builder.config("spark.sql.execution.arrow.pyspark.enabled", "true").getOrCreate()


@pandas_udf("double")
def per_room(price: pd.Series, rooms: pd.Series) -> pd.Series:
    return price / rooms


def describe(group: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({"kind": [group.kind.iloc[0]], "median": [round(group.each.median(), 2)], "n": [len(group)]})


houses = spark.read.csv(sys.argv[1], header=True, inferSchema=True)
houses = houses.withColumn("each", per_room("price", "rooms"))
summary = houses.groupBy("kind").applyInPandas(describe, "kind string, median double, n long")
summary.toPandas().sort_values("kind").to_csv(sys.argv[2], index=False)
