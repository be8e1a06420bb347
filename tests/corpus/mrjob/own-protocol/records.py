import csv
from mrjob.job import MRJob
from mrjob.protocol import JSONValueProtocol

class CsvProtocol(object):
    def read(self, line):
        return None, next(csv.reader([line.decode('utf8')]))
    def write(self, key, value):
        raise NotImplementedError

class Items(MRJob):
    OUTPUT_PROTOCOL = JSONValueProtocol
    def input_protocol(self):
        return CsvProtocol()
    def mapper(self, _, row):
        if row[3].isdigit():
            yield row[2], {'n': int(row[3]), 'shop': row[1]}
    def reducer(self, item, rows):
        rows = list(rows)
        yield None, {'item': item, 'sold': sum(r['n'] for r in rows), 'shops': sorted({r['shop'] for r in rows})}

if __name__ == '__main__':
    Items.run()
