import sys
from numpy import array
from pyspark import SparkContext
from pyspark.mllib.clustering import KMeans, KMeansModel
from pyspark.mllib.stat import Statistics

sc = SparkContext()
data = sc.textFile(sys.argv[1]).map(lambda line: array([float(x) for x in line.split(' ')]))
model = KMeans.train(data, 3, maxIterations=10, seed=1)
model.save(sc, "target/KMeansModel")
model = KMeansModel.load(sc, "target/KMeansModel")
for c in sorted(map(tuple, model.clusterCenters)):
    print("%.3f %.3f" % c)
print(sorted(model.predict(data).countByValue().values()))
print("means %.3f %.3f" % tuple(Statistics.colStats(data).mean()))
sc.stop()
