import sys
from pyspark import SparkConf, SparkContext

def main(src, dst):
    sc = SparkContext(conf=SparkConf())
    sc.textFile(src) \
        .filter(lambda line: line.strip() != "") \
        .map(lambda line: line.split("\t")) \
        .map(lambda cols: (cols[1], (float(cols[2]), 1))) \
        .reduceByKey(lambda p, q: (p[0] + q[0], p[1] + q[1])) \
        .filter(lambda kv: kv[1][1] >= 20) \
        .mapValues(lambda v: v[0] / v[1]) \
        .sortBy(lambda kv: -kv[1]) \
        .map(lambda kv: f"{kv[0]}\t{kv[1]:.2f}") \
        .saveAsTextFile(dst)

main(sys.argv[1], sys.argv[2])
