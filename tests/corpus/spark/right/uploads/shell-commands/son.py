import os
import subprocess
import sys
from itertools import combinations
from pyspark import SparkContext

support = int(sys.argv[1])
os.system("rm -rf son_parts")
sc = SparkContext("local[*]", "SON")
baskets = sc.textFile(sys.argv[2], 3).map(lambda l: frozenset(l.split()))
total = baskets.count()


def local_candidates(chunk):
    chunk = list(chunk)
    counts = {}
    for basket in chunk:
        for size in (1, 2):
            for items in combinations(sorted(basket), size):
                counts[items] = counts.get(items, 0) + 1
    return [items for items, n in counts.items() if n * total >= support * len(chunk)]


candidates = baskets.mapPartitions(local_candidates).distinct().collect()
frequent = baskets.flatMap(lambda b: [(c, 1) for c in candidates if b.issuperset(c)]) \
    .reduceByKey(lambda a, b: a + b).filter(lambda x: x[1] >= support)
frequent.map(lambda x: ",".join(x[0])).saveAsTextFile("son_parts")
subprocess.call("cat son_parts/part-* | sort > " + sys.argv[3], shell=True)
