from pyspark import SparkContext
import sys


def parse_trip(line):
    fields = line.strip().split(',')
    try:
        seconds = int(fields[4])
    except (ValueError, IndexError):
        return []
    if not fields[1] or seconds < 60 or seconds > 24 * 3600:
        return []
    return [(fields[1], seconds)]


def parse_station(line):
    station_id, name, district = line.strip().split(',')
    return station_id, (district, name)


def top_three(item):
    district, rows = item
    ranked = sorted(rows, key=lambda row: (-row[1], row[0]))
    for name, count, minutes in ranked[:3]:
        yield f"{district}\t{name}\t{count}\t{minutes:.2f}"


if __name__ == "__main__":
    if len(sys.argv) != 4:
        print("Usage: task2.py <trips> <stations> <output>", file=sys.stderr)
        sys.exit(-1)
    sc = SparkContext(appName="task2")
    lookup = sc.broadcast(sc.textFile(sys.argv[2]).map(parse_station).collectAsMap())

    stats = sc.textFile(sys.argv[1]).flatMap(parse_trip) \
        .aggregateByKey((0, 0), lambda acc, s: (acc[0] + 1, acc[1] + s), lambda p, q: (p[0] + q[0], p[1] + q[1]))

    def label(pair):
        station, (count, seconds) = pair
        district, name = lookup.value[station]
        return district, (name, count, seconds / (60.0 * count))

    stats.filter(lambda pair: pair[0] in lookup.value).map(label).groupByKey().flatMap(top_three) \
        .saveAsTextFile(sys.argv[3])
