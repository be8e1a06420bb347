import sys
from pyspark import SparkConf, SparkContext

conf = SparkConf().setAppName("TopStations").setMaster("local[*]")
sc = SparkContext(conf=conf)

trips = sc.textFile(sys.argv[1])
header = trips.first()
trips = trips.filter(lambda line: line != header).map(lambda line: line.split(","))
trips = trips.filter(lambda x: x[1] != "" and x[4] != "")
trips = trips.filter(lambda x: int(x[4]) >= 60 and int(x[4]) <= 86400)

stations = sc.textFile(sys.argv[2])
header2 = stations.first()
stations = stations.filter(lambda line: line != header2).map(lambda line: line.split(","))
stations = stations.map(lambda x: (x[0], (x[1], x[2])))

# (station, (count, total seconds))
totals = trips.map(lambda x: (x[1], (1, int(x[4])))).reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1]))
joined = totals.join(stations)
by_district = joined.map(lambda x: (x[1][1][1], (x[1][1][0], x[1][0][0], x[1][0][1] / x[1][0][0] / 60)))
top = by_district.groupByKey().mapValues(lambda v: sorted(v, key=lambda s: (-s[1], s[0]))[:3])
result = top.flatMapValues(lambda v: v).map(lambda x: "%s\t%s\t%d\t%.2f" % (x[0], x[1][0], x[1][1], x[1][2]))
result.saveAsTextFile(sys.argv[3])
sc.stop()
