import sys
import pyspark

sc = pyspark.SparkContext("local[4]", "components")
sc.setCheckpointDir("/tmp/checkpoints")
edges = sc.textFile("file://" + sys.argv[1]).map(lambda l: [int(x) for x in l.split()])
edges = edges.flatMap(lambda e: [(e[0], e[1]), (e[1], e[0])]).partitionBy(2, lambda k: k % 2).cache()
labels = edges.keys().distinct().map(lambda n: (n, n))
total = labels.values().sum()
while True:
    labels = edges.join(labels, 2).values().union(labels).reduceByKey(min, 2).cache()
    labels.checkpoint()
    new_total = labels.values().sum()
    if new_total == total:
        break
    total = new_total
groups = labels.map(lambda p: (p[1], p[0])).groupByKey().mapValues(sorted).collectAsMap()
with open("components.txt", "w") as f:
    for label in sorted(groups):
        print(*groups[label], sep=", ", file=f)
