from pyspark import SparkConf, SparkContext
import sys

conf = SparkConf().setMaster("local").setAppName("AverageRatings")
sc = SparkContext(conf=conf)

def parseLine(line):
    fields = line.split()
    return (int(fields[1]), float(fields[2]))

rdd = sc.textFile(sys.argv[1]).map(parseLine)
totals = rdd.mapValues(lambda x: (x, 1)).reduceByKey(lambda x, y: (x[0] + y[0], x[1] + y[1]))
popular = totals.filter(lambda x: x[1][1] >= 20)
averages = popular.mapValues(lambda x: x[0] / x[1])
averages.map(lambda x: str(x[0]) + "\t{:.2f}".format(x[1])).saveAsTextFile(sys.argv[2])
