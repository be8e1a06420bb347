from collections import namedtuple
from sys import argv
from pyspark import SparkContext

Trip = namedtuple("Trip", "id start end time duration rider")
Station = namedtuple("Station", "id name district")


class Stats:
    def __init__(self, seconds):
        self.n = 1
        self.seconds = seconds

    def include(self, seconds):
        self.n += 1
        self.seconds += seconds
        return self

    def merge(self, other):
        self.n += other.n
        self.seconds += other.seconds
        return self

    def minutes(self):
        return self.seconds / 60 / self.n


def load(context, path, record):
    indexed = context.textFile(path).zipWithIndex()
    return indexed.filter(lambda p: p[1] > 0).keys().map(lambda text: record(*text.split(",")))


with SparkContext.getOrCreate() as context:
    per_station = (
        load(context, argv[1], Trip)
        .filter(lambda t: t.start and t.duration)
        .map(lambda t: (t.start, int(t.duration)))
        .filter(lambda p: p[1] in range(60, 86401))
        .combineByKey(Stats, lambda s, v: s.include(v), lambda s, o: s.merge(o))
    )
    places = load(context, argv[2], Station).map(lambda s: (s.id, s))
    (
        places.join(per_station)
        .values()
        .groupBy(lambda p: p[0].district)
        .flatMap(lambda g: sorted(g[1], key=lambda p: (-p[1].n, p[0].name))[0:3])
        .map(lambda p: f"{p[0].district}\t{p[0].name}\t{p[1].n}\t{p[1].minutes():.2f}")
        .saveAsTextFile(argv[3])
    )
