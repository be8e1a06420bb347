import glob
import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pyspark.sql import SparkSession
from pyspark.sql.functions import input_file_name, regexp_extract, element_at, split

spark = SparkSession.builder.getOrCreate()
logs = spark.read.text(os.path.join(sys.argv[1], "*.gz"))
logs = logs.select(element_at(split(input_file_name(), "/"), -1).alias("file"), regexp_extract("value", r'" (\d{3}) ', 1).alias("status"))
work = tempfile.mkdtemp()

def report(status):
    folder = os.path.join(work, status)
    logs.filter(logs.status == status).groupBy("status", "file").count().orderBy("file").coalesce(1).write.csv(folder)
    return glob.glob(folder + "/part-*.csv")[0]

with ThreadPoolExecutor(2) as pool:
    parts = list(pool.map(report, ["404", "500"]))
os.makedirs("results", exist_ok=True)
shutil.move(parts[0], "results/errors.csv")
with open("results/errors.csv", "a") as out:
    out.write(open(parts[1]).read())
shutil.rmtree(work)
