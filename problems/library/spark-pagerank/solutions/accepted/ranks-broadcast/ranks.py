import sys

from pyspark import SparkConf, SparkContext

sc = SparkContext(conf=SparkConf().setMaster("local[4]").setAppName("ranks"))
edges = sc.textFile(sys.argv[1]).map(lambda line: tuple(line.split())).distinct()
targets = edges.groupByKey().mapValues(list).cache()
articles = edges.flatMap(lambda edge: edge).distinct().collect()

ranks = dict.fromkeys(articles, 1.0)
for round_number in range(int(sys.argv[2])):
    known = sc.broadcast(ranks)
    sums = (
        targets.flatMap(lambda row: [(to, known.value[row[0]] / len(row[1])) for to in row[1]])
        .reduceByKey(lambda a, b: a + b)
        .collectAsMap()
    )
    ranks = {article: 0.15 + 0.85 * sums.get(article, 0) for article in articles}

lines = ["%s\t%.8f" % row for row in ranks.items()]
sc.parallelize(lines, 1).saveAsTextFile(sys.argv[3])
