import sys
from pyspark import SparkConf, SparkContext

sc = SparkContext(conf=SparkConf().setAppName("matmul").set("spark.hadoop.validateOutputSpecs", "false"))
log = sc._jvm.org.apache.log4j.LogManager.getLogger("matmul")
log.warn("starting")
Path = sc._jvm.org.apache.hadoop.fs.Path
fs = sc._jvm.org.apache.hadoop.fs.FileSystem.get(sc._jsc.hadoopConfiguration())
for old in (sys.argv[2], "tmp_product"):
    if fs.exists(Path(old)):
        fs.delete(Path(old), True)

raw = sc.newAPIHadoopFile(sys.argv[1], "org.apache.hadoop.mapreduce.lib.input.TextInputFormat",
                          "org.apache.hadoop.io.LongWritable", "org.apache.hadoop.io.Text")
cells = raw.values().map(lambda l: l.split(","))
a = cells.filter(lambda c: c[0] == "A").map(lambda c: (c[2], (c[1], int(c[3]))))
b = cells.filter(lambda c: c[0] == "B").map(lambda c: (c[1], (c[2], int(c[3]))))
product = a.join(b).map(lambda x: (x[1][0][0] + "," + x[1][1][0], x[1][0][1] * x[1][1][1])).reduceByKey(lambda x, y: x + y)
product.saveAsSequenceFile("tmp_sequence")
sc.sequenceFile("tmp_sequence").sortByKey(numPartitions=1).map(lambda kv: "%s,%d" % kv).saveAsTextFile("tmp_product")
fs.rename(Path("tmp_product/part-00000"), Path(sys.argv[2]))
