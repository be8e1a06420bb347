import sys
import pandas as pd
from pyspark import SparkContext
from pyspark.sql import SQLContext

sc = SparkContext()
sqlContext = SQLContext(sc)

rides = sqlContext.read.load(sys.argv[1], format='com.databricks.spark.csv', header='true', inferSchema='true')
rides = rides.dropna(subset='start_station').filter("duration >= 60 and duration <= 86400")
summary = rides.groupBy('start_station').agg({'duration': 'mean', '*': 'count'})
summary = summary.withColumnRenamed('avg(duration)', 'secs').withColumnRenamed('count(1)', 'cnt')

pdf = summary.toPandas()
docks = pd.read_csv(sys.argv[2])
pdf = pdf.merge(docks, left_on='start_station', right_on='station_id')
pdf['mins'] = pdf['secs'] / 60
pdf = pdf.sort_values(['district', 'cnt', 'name'], ascending=[True, False, True])
pdf = pdf.groupby('district').head(3)
pdf[['district', 'name', 'cnt', 'mins']].to_csv(sys.argv[3], sep='\t', header=False, index=False, float_format='%.2f')
