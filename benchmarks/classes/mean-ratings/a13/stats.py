import sys
from statistics import mean
from pyspark import SparkContext

sc = SparkContext()
by_movie = sc.textFile(sys.argv[1]).map(str.split).map(lambda c: (c[1], [int(c[2])])).reduceByKey(lambda a, b: a + b)
out = open(sys.argv[2], "w")
for movie, stars in by_movie.collect():
    if len(stars) < 20:
        continue
    print(movie, "%.2f" % mean(stars), sep="\t", file=out)
out.close()
