import sys
from pyspark import SparkContext
from pyspark.sql import SQLContext, Row

sc = SparkContext(appName="problem2")
sqlContext = SQLContext(sc)

parts = sc.textFile(sys.argv[1]).map(lambda l: l.split(",")).filter(lambda p: p[4].isdigit())
trip = sqlContext.createDataFrame(parts.map(lambda p: Row(sid=p[1], secs=int(p[4]))))
trip.registerTempTable("trip")
parts2 = sc.textFile(sys.argv[2]).map(lambda l: l.split(","))
station = sqlContext.createDataFrame(parts2.map(lambda p: Row(sid=p[0], sname=p[1], dist=p[2])))
station.registerTempTable("station")

q = "SELECT station.dist, station.sname, COUNT(trip.secs) cnt, AVG(trip.secs / 60) mins "
q += "FROM station JOIN trip ON station.sid = trip.sid "
q += "WHERE NOT (trip.secs < 60 OR trip.secs > 86400) "
q += "GROUP BY station.dist, station.sname "
q += "ORDER BY 1, 3 DESC, 2"

seen = {}
output = open(sys.argv[3], "w")
for r in sqlContext.sql(q).collect():
    seen[r.dist] = seen.get(r.dist, 0) + 1
    if seen[r.dist] > 3:
        continue
    output.write("%s\t%s\t%i\t%.2f\n" % (r.dist, r.sname, r.cnt, r.mins))
output.close()
