"""Bytes served and errors for each host."""
import re
import sys

from pyspark import SparkConf, SparkContext

assert sys.version_info >= (3, 5)
LINE = re.compile(r'^(\S+) - - \[(\S+) [+-]\d+\] "[A-Z]+ (\S+) HTTP/\d\.\d" (\d+) (\d+)$')


def parse(line):
    match = LINE.match(line)
    if match:
        yield match.group(1), (int(match.group(5)), int(match.group(4) != '200'))
    else:
        skipped.add(1)


def add_pairs(a, b):
    return tuple(x + y for x, y in zip(a, b))


def main(inputs, output):
    totals = sc.textFile(inputs).repartition(8).flatMap(parse).reduceByKey(add_pairs)
    rows = totals.sortBy(lambda kv: kv[0]).map(lambda kv: '%s %i %i' % (kv[0], *kv[1]))
    rows.saveAsTextFile(output, compressionCodecClass='org.apache.hadoop.io.compress.GzipCodec')
    print('skipped', skipped.value)


if __name__ == '__main__':
    sc = SparkContext(conf=SparkConf().setAppName('logs'))
    sc.setLogLevel('WARN')
    assert sc.version >= '3.0'
    skipped = sc.accumulator(0)
    main(sys.argv[1], sys.argv[2])
