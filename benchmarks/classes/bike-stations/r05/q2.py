import sys
from pyspark import SparkConf, SparkContext

conf = SparkConf().setMaster("local").setAppName("Q2")
sc = SparkContext(conf=conf)

lines = sc.textFile(sys.argv[1])
data = lines.filter(lambda x: not x.startswith("trip_id")).map(lambda x: x.split(","))
good = data.filter(lambda x: len(x[1]) > 0 and len(x[4]) > 0)
pairs = good.map(lambda x: (x[1], int(x[4]))).filter(lambda x: x[1] > 59 and x[1] < 86401)
grouped = pairs.groupByKey().mapValues(list)
avgs = grouped.mapValues(lambda d: (len(d), sum(d) / len(d) / 60.0))

st = sc.textFile(sys.argv[2]).filter(lambda x: not x.startswith("station_id")).map(lambda x: x.split(","))
st2 = st.map(lambda x: (x[0], (x[2], x[1])))

# join gives (id, ((district, name), (count, avg)))
rows = st2.join(avgs).map(lambda x: (x[1][0][0], x[1][0][1], x[1][1][0], x[1][1][1]))
rows = rows.sortBy(lambda x: (x[0], -x[2], x[1])).collect()

out = []
last = None
rank = 0
for r in rows:
    if r[0] != last:
        last = r[0]
        rank = 0
    rank += 1
    if rank <= 3:
        out.append("{}\t{}\t{}\t{:.2f}".format(r[0], r[1], r[2], r[3]))
sc.parallelize(out, 1).saveAsTextFile(sys.argv[3])
