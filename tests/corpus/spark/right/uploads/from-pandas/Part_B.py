import sys
import warnings
warnings.filterwarnings("ignore")
import numpy as np
import pandas as pd
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("spark://10.10.1.1:7077").config("spark.eventLog.enabled", "true") \
    .config("spark.eventLog.dir", "file:///users/me/spark-logs").config("spark.local.dir", "/mnt/data/tmp").getOrCreate()
df = spark.createDataFrame(pd.read_csv(sys.argv[1]))
print("correlation", np.round(df.stat.corr("area", "price"), 4))
print("quartiles", df.approxQuantile("price", [0.25, 0.5, 0.75], 0))
print(df.crosstab("kind", "rooms").toPandas().set_index("kind_rooms").sort_index().sort_index(axis=1).to_string())
