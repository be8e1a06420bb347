import csv
import sys
from collections import Counter

from pyspark import AccumulatorParam, SparkContext, StorageLevel


class CounterParam(AccumulatorParam):
    def zero(self, value):
        return Counter()

    def addInPlace(self, a, b):
        a.update(b)
        return a


sc = SparkContext(appName="genres")
with open(sys.argv[2], encoding="utf-8") as f:
    genres = sc.broadcast({row["movieId"]: row["genres"].split("|") for row in csv.DictReader(f)})
seen = sc.accumulator(Counter(), CounterParam())
top_marks = sc.accumulator(0)


def drop_header(index, rows):
    if index == 0:
        next(rows)
    return rows


def note(fields):
    global top_marks
    seen.add(Counter(genres.value[fields[1]]))
    if fields[2] == "5.0":
        top_marks += 1


ratings = sc.textFile(sys.argv[1]).mapPartitionsWithIndex(drop_header).mapPartitions(csv.reader)
ratings.persist(StorageLevel.MEMORY_AND_DISK).foreach(note)
for genre in sorted(seen.value):
    print(genre, seen.value[genre])
print("five stars:", top_marks.value)
genres.unpersist()
sc.stop()
sys.exit(0)
