# -*- coding: utf-8 -*-
import os, sys
os.environ["JAVA_HOME"] = "C:\\Program Files\\Java\\jdk1.8.0_202"
os.environ["HADOOP_HOME"] = "C:\\winutils"
os.environ["PYSPARK_SUBMIT_ARGS"] = "--master local[3] --driver-memory 6g pyspark-shell"
os.environ["PYSPARK_PYTHON"] = sys.executable
import findspark
findspark.init("C:\\spark\\spark-3.1.2-bin-hadoop2.7")
from pyspark import *

sc = SparkContext.getOrCreate()
baskets = sc.textFile(sys.argv[1]).map(lambda x: sorted(x.split(" ")))
from itertools import combinations
pairs = baskets.flatMap(lambda b: combinations(b, 2)).countByValue()
best = sorted(pairs.items(), key=lambda kv: (-kv[1], kv[0]))[:5]
sc.parallelize(best, 1).map(lambda kv: u"%s → %s: %d" % (kv[0][0], kv[0][1], kv[1])).saveAsTextFile(sys.argv[2])
