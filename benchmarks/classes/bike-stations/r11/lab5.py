import os, sys
os.environ['PYSPARK_PYTHON'] = sys.executable
from pyspark.sql import SparkSession

spark = SparkSession.builder.master("local[2]").appName("lab5").getOrCreate()

t = spark.read.csv(sys.argv[1], header=True).rdd
s = spark.read.csv(sys.argv[2], header=True).rdd

t = t.filter(lambda r: r['start_station'] is not None and r['duration'] is not None)
t = t.map(lambda r: (r['start_station'], float(r['duration']) / 60))
t = t.filter(lambda r: r[1] >= 1).filter(lambda r: r[1] <= 1440)

c = t.mapValues(lambda v: 1).reduceByKey(lambda a, b: a + b)
m = t.reduceByKey(lambda a, b: a + b)
cm = c.join(m).mapValues(lambda v: (v[0], v[1] / v[0]))

s = s.map(lambda r: (r['station_id'], r))
j = s.join(cm).map(lambda r: (r[1][0]['district'], [(r[1][0]['name'],) + r[1][1]]))
j = j.reduceByKey(lambda a, b: a + b)

def pick(l):
    res = []
    while len(l) > 0 and len(res) < 3:
        best = l[0]
        for e in l:
            if e[1] > best[1] or (e[1] == best[1] and e[0] < best[0]):
                best = e
        res.append(best)
        l.remove(best)
    return res

j = j.flatMapValues(pick)
j.map(lambda r: '\t'.join([r[0], r[1][0], str(r[1][1]), '%.2f' % r[1][2]])).saveAsTextFile(sys.argv[3])
