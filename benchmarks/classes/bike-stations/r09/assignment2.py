from pyspark import SparkContext
import sys

sc = SparkContext("local", "Assignment 2")

tripsRaw = sc.textFile(sys.argv[1])
stationsRaw = sc.textFile(sys.argv[2])

# remove the headers
tripsHeader = tripsRaw.first()
stationsHeader = stationsRaw.first()
trips = tripsRaw.filter(lambda row: row != tripsHeader).map(lambda row: row.split(','))
stations = stationsRaw.filter(lambda row: row != stationsHeader).map(lambda row: row.split(','))

validTrips = trips.filter(lambda t: t[1] and t[4] and 60 <= int(t[4]) <= 86400)
durations = validTrips.map(lambda t: (t[1], (int(t[4]), 1)))
summed = durations.reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1]))
averages = summed.mapValues(lambda v: (v[1], v[0] / v[1] / 60))

stationInfo = stations.map(lambda s: (s[0], (s[1], s[2])))

def rearrange(record):
    stationId, ((count, avg), (name, district)) = record
    return (district, (name, count, avg))

def formatOutput(record):
    district, stationList = record
    top3 = sorted(stationList, key=lambda s: (-s[1], s[0]))[:3]
    return [f"{district}\t{s[0]}\t{s[1]}\t{s[2]:.2f}" for s in top3]

averages.join(stationInfo).map(rearrange).groupByKey().sortByKey().flatMap(formatOutput).saveAsTextFile(sys.argv[3])
sc.stop()
