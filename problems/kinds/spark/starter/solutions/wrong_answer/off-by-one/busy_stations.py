"""Wrong: it leaves out a station that has exactly `least` trips."""

import sys

from pyspark import SparkContext

source, output, least = sys.argv[1], sys.argv[2], int(sys.argv[3])


def trip(line):
    station, minutes = line.split(",")
    return station, (1, int(minutes))


sc = SparkContext(appName="Busy stations")
totals = sc.textFile(source).map(trip).reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1]))
busy = totals.filter(lambda total: total[1][0] > least)
busy.map(lambda total: f"{total[0]}\t{total[1][1]}").saveAsTextFile(output)
