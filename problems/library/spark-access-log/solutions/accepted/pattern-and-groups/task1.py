import re
import sys

from pyspark import SparkConf, SparkContext

LINE = re.compile(r'"\S+ ([^ ?]+)\S* \S+" ([123]\d\d) (\S+)$')


def parse(line):
    found = LINE.search(line)
    if found:
        yield found.group(1), int(found.group(3).replace("-", "0"))


def summary(sizes):
    sizes = list(sizes)
    return [len(sizes), sum(sizes), max(sizes)]


if __name__ == "__main__":
    conf = SparkConf().setAppName("task1").setMaster("local[*]")
    sc = SparkContext(conf=conf)
    pages = sc.textFile(sys.argv[1]).flatMap(parse).groupByKey().mapValues(summary)
    lines = pages.sortByKey().map(lambda row: "\t".join(map(str, [row[0]] + row[1])))
    lines.coalesce(1).saveAsTextFile(sys.argv[2])
