import sys

from pyspark import SparkContext


def is_served(fields):
    return len(fields) == 10 and int(fields[8]) < 400


def page_and_totals(fields):
    size = 0 if fields[9] == "-" else int(fields[9])
    return fields[6].split("?")[0], (1, size, str(size))


def add(first, second):
    return first[0] + second[0], first[1] + second[1], max(first[2], second[2])


def as_line(row):
    page, (requests, total, largest) = row
    return f"{page}\t{requests}\t{total}\t{largest}"


sc = SparkContext(appName="Traffic by page")
requests = sc.textFile(sys.argv[1]).map(str.split).filter(is_served)
requests.map(page_and_totals).reduceByKey(add).map(as_line).saveAsTextFile(sys.argv[2])
sc.stop()
