import sys
import threading
from pyspark import SparkContext
from pyspark.streaming import StreamingContext

sc = SparkContext("local[2]", "DStream")
ssc = StreamingContext(sc, 1)
finished = threading.Event()

def show(time, rdd):
    if not rdd.isEmpty():
        for item, n in sorted(rdd.collect()):
            print(item, n)
        finished.set()

ssc.queueStream([sc.textFile(sys.argv[1])]).flatMap(lambda l: l.split()).countByValue().foreachRDD(show)
ssc.start()
finished.wait()
ssc.stop(stopSparkContext=True, stopGraceFully=False)
