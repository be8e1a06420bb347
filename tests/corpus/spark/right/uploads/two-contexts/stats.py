import sys
from pyspark import SparkConf, SparkContext


class Job(object):
    def __init__(self, name):
        self.sc = SparkContext(conf=SparkConf().setAppName(name).setMaster("local[1]"))

    def column(self, path, index):
        rows = self.sc.textFile(path).zipWithIndex().filter(lambda p: p[1] > 0).keys()
        return rows.map(lambda l: float(l.split(",")[index]))


first = Job("areas")
s = first.column(sys.argv[1], 0).stats()
sys.stdout.write("area n=%d mean=%.2f stdev=%.2f\n" % (s.count(), s.mean(), s.stdev()))
first.sc.stop()

second = Job("prices")
prices = second.column(sys.argv[1], 3)
prices.foreach(lambda p: print("debug", p))
print(prices.histogram([0, 200, 300, 500]))
print(prices.top(3))
second.sc.stop()
quit()
