import sys
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.appName('shortest paths').config('spark.sql.shuffle.partitions', 2).getOrCreate()
edges = spark.read.csv(sys.argv[1], sep='\t', schema='src int, dst int').cache()
output = sys.argv[2]
known = spark.createDataFrame([(int(sys.argv[3]), 0)], ['node', 'distance'])
for i in range(3):
    step = known.join(edges, known.node == edges.src).select(edges.dst.alias('node'), (known.distance + 1).alias('distance'))
    known = known.unionAll(step).groupBy('node').agg(F.min('distance').alias('distance')).localCheckpoint()
    known.write.csv(output + '/iter-' + str(i))
known.orderBy('distance', 'node').write.csv(output + '/paths')
