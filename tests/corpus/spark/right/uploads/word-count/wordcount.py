import sys
from operator import add

from pyspark import SparkConf, SparkContext

if __name__ == "__main__":
    if len(sys.argv) != 3:
        print("Usage: wordcount <input> <output>", file=sys.stderr)
        exit(-1)
    conf = SparkConf().setAppName("WordCount")
    sc = SparkContext(conf=conf)
    counts = sc.textFile(sys.argv[1]) \
        .flatMap(lambda line: line.split()) \
        .map(lambda word: (word, 1)) \
        .reduceByKey(add)
    counts.saveAsTextFile(sys.argv[2])
    sc.stop()
