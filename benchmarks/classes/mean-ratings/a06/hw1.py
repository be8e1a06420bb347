import sys
from pyspark import SparkContext, SparkConf

if __name__ == "__main__":
    sc = SparkContext(conf=SparkConf().setAppName("hw1"))
    text = sc.textFile(sys.argv[1])
    ratings = text.map(lambda line: (line.split("\t")[1], (1, int(line.split("\t")[2]))))
    reduced = ratings.reduceByKey(lambda x, y: (x[0] + y[0], x[1] + y[1]))
    result = reduced.filter(lambda x: x[1][0] > 19).map(lambda x: (x[0], x[1][1] / x[1][0])).collect()
    with open(sys.argv[2], "w") as f:
        for movie, avg in result:
            f.write(f"{movie}\t{avg:.2f}\n")
