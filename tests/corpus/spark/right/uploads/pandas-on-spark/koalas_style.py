import os
import sys
os.environ["PYARROW_IGNORE_TIMEZONE"] = "1"
import pyspark.pandas as ps

houses = ps.read_csv(sys.argv[1])
means = houses.groupby("rooms")["price"].mean().sort_index()
for rooms, price in means.to_pandas().items():
    print(rooms, round(price, 1))
