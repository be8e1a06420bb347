import findspark
findspark.init()
import pyspark
import sys

sc = pyspark.SparkContext('local[*]', 'hw3')
sc.setLogLevel("ERROR")

trip_file = sys.argv[1]
station_file = sys.argv[2]
out_file = sys.argv[3]

names = {}
districts = {}
for row in sc.textFile(station_file).collect()[1:]:
    parts = row.split(",")
    names[parts[0]] = parts[1]
    districts[parts[0]] = parts[2]

rdd = sc.textFile(trip_file).map(lambda l: l.split(","))
rdd = rdd.filter(lambda l: l[4].isdigit()).map(lambda l: (l[1], int(l[4])))
rdd = rdd.filter(lambda t: 60 <= t[1] <= 86400 and t[0] in names).cache()

counts = rdd.countByKey()
sums = dict(rdd.reduceByKey(lambda x, y: x + y).collect())

answer = {}
for s in counts:
    if districts[s] not in answer:
        answer[districts[s]] = []
    answer[districts[s]].append([names[s], counts[s], sums[s] / counts[s] / 60])

f = open(out_file, "w")
for d in sorted(answer):
    answer[d].sort(key=lambda x: x[0])
    answer[d].sort(key=lambda x: x[1], reverse=True)
    for x in answer[d][:3]:
        f.write(d + "\t" + x[0] + "\t" + str(x[1]) + "\t" + "{:.2f}".format(x[2]) + "\n")
f.close()
