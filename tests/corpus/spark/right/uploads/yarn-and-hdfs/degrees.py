from __future__ import print_function
import sys
from pyspark import SparkConf, SparkContext

conf = (SparkConf().setMaster("yarn").setAppName("degrees")
        .set("spark.executor.instances", "10").set("spark.executor.cores", "4")
        .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer"))
sc = SparkContext(conf=conf)

edges = sc.textFile("hdfs://namenode:9000" + sys.argv[1]).map(lambda l: tuple(map(int, l.split("\t"))))
outs = edges.mapValues(lambda _: 1).foldByKey(0, lambda a, b: a + b)
ins = edges.map(lambda e: (e[1], 1)).reduceByKey(lambda a, b: a + b)
both = outs.fullOuterJoin(ins).map(lambda kv: "%d,%d,%d" % (kv[0], kv[1][0] or 0, kv[1][1] or 0))
both.saveAsTextFile("hdfs:///user/s1234567/degrees")
sc.stop()
