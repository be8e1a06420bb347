from pyspark import SparkContext, SparkFiles
import os
import shutil

if os.path.exists("output/q2"):
    shutil.rmtree("output/q2")

sc = SparkContext("local", "q2")
sc.addFile("stop.txt")


def keep(words):
    stop = open(SparkFiles.get("stop.txt")).read().split()
    return (w for w in words if w not in stop)


words = sc.textFile("./story.txt").flatMap(lambda s: s.lower().split()).mapPartitions(keep)
words.map(lambda w: (w[0], len(w))).saveAsPickleFile("/tmp/q2_mid")
longest = sc.pickleFile("/tmp/q2_mid").reduceByKey(max)
longest.repartition(1).sortByKey().saveAsTextFile("output/q2")
