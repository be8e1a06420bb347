#!/usr/bin/env python
'''Top ten words. Exectuion command: spark-submit TitleCountSpark.py stopwords input output'''
import re
import sys
from pyspark import SparkConf, SparkContext

stopWordsPath = sys.argv[1]

with open(stopWordsPath) as f:
	stopWords = set(f.read().split())

conf = SparkConf().setMaster("local").setAppName("TitleCount")
conf.set("spark.driver.bindAddress", "127.0.0.1")
sc = SparkContext(conf=conf)

lines = sc.textFile(sys.argv[2], 1)

def tokens(l):
	return [w for w in re.split(r'[\s,;.?"]+', l.lower()) if w and w not in stopWords]

top = lines.flatMap(tokens).map(lambda w: (w, 1)).reduceByKey(lambda a, b: a + b).takeOrdered(10, lambda p: (-p[1], p[0]))

outputFile = open(sys.argv[3], "w")
for word, n in sorted(top):
	outputFile.write("%s\t%d\n" % (word, n))
# the file is never closed
sc.stop()
