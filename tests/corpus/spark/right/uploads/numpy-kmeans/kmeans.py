import sys
import numpy as np
from pyspark import SparkContext

def closest(p, centres):
    return int(np.argmin([np.linalg.norm(p - c) for c in centres]))

sc = SparkContext("local", "kmeans")
points = sc.textFile(sys.argv[1]).map(lambda l: np.array(l.split(), dtype=float)).cache()
centres = points.take(3)
for _ in range(5):
    stats = points.map(lambda p: (closest(p, centres), (p, 1))).reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1]))
    for k, (s, n) in stats.collect():
        centres[k] = s / n
np.savetxt(sys.argv[2], np.array(centres), fmt="%.4f", delimiter=",")
