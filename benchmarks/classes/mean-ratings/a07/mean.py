import sys
import pyspark

def to_pair(line):
    user, movie, rating, when = line.strip().split("\t")
    return movie, (float(rating), 1)

def add(a, b):
    return a[0] + b[0], a[1] + b[1]

def show(item):
    movie, (total, n) = item
    return f"{movie}\t{total / n:.2f}"

sc = pyspark.SparkContext.getOrCreate()
sc.textFile(sys.argv[1]).map(to_pair).reduceByKey(add).filter(lambda i: i[1][1] >= 20).map(show).saveAsTextFile(sys.argv[2])
