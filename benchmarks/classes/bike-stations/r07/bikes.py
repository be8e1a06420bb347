import sys
import time
from pyspark import SparkContext, SparkConf

def clean(row):
    if row[0] == 'trip_id':
        return False
    if row[1] == '' or row[4] == '':
        return False
    d = int(row[4])
    if d < 60:
        return False
    if d > 86400:
        return False
    return True

def to_line(district, rec):
    avg = round(rec[2] / rec[1] / 60, 2)
    return district + '\t' + rec[0] + '\t' + str(rec[1]) + '\t' + '%.2f' % avg

start = time.time()
sc = SparkContext(conf=SparkConf().setAppName('bikes').set('spark.driver.memory', '4g'))
tripRDD = sc.textFile(sys.argv[1]).map(lambda r: r.split(',')).filter(clean).map(lambda r: (r[1], int(r[4])))
stationRDD = sc.textFile(sys.argv[2]).map(lambda r: r.split(',')).map(lambda r: (r[0], (r[2], r[1])))

# join first so that every trip knows its district
merged = tripRDD.join(stationRDD).map(lambda r: (r[1][1], (r[1][0], 1)))
merged = merged.reduceByKey(lambda x, y: (x[0] + y[0], x[1] + y[1]))
merged = merged.map(lambda r: (r[0][0], (r[0][1], r[1][1], r[1][0]))).persist()

with open(sys.argv[3], 'w') as fout:
    for district in sorted(merged.keys().distinct().collect()):
        best = merged.filter(lambda r: r[0] == district).values().takeOrdered(3, key=lambda r: (-r[1], r[0]))
        for rec in best:
            fout.write(to_line(district, rec) + '\n')
print('Duration:', time.time() - start)
