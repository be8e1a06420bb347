from pyspark import SparkContext, SparkConf
import sys

class Problem1:
    def run(self, inputPath, outputPath):
        sc = SparkContext(conf=SparkConf().setAppName("problem1"))
        fields = sc.textFile(inputPath).map(lambda line: line.split("\t"))
        pairs = fields.map(lambda f: (int(f[1]), (int(f[2]), 1)))
        sums = pairs.reduceByKey(lambda a, b: (a[0] + b[0], a[1] + b[1])).filter(lambda x: x[1][1] >= 20)
        res = sums.map(lambda x: (x[0], round(x[1][0] / x[1][1], 2))).sortBy(lambda x: x[0])
        res.map(lambda x: "%d\t%.2f" % (x[0], x[1])).saveAsTextFile(outputPath)
        sc.stop()

if __name__ == "__main__":
    Problem1().run(sys.argv[1], sys.argv[2])
