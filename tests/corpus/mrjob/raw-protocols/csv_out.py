from mrjob.job import MRJob
from mrjob.protocol import RawValueProtocol, RawProtocol
import csv

class Q1(MRJob):
    INTERNAL_PROTOCOL = RawProtocol
    OUTPUT_PROTOCOL = RawValueProtocol
    def mapper(self, _, line):
        if line.startswith('date'): return
        d, shop, item, n, p = list(csv.reader([line]))[0]
        yield shop, n
    def reducer(self, shop, ns):
        ns = [int(n) for n in ns]
        yield None, f"{shop},{min(ns)},{max(ns)}"

if __name__ == '__main__':
    Q1.run()
