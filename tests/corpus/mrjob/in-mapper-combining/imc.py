from mrjob.job import MRJob
from collections import defaultdict
import csv

class Revenue(MRJob):

    def mapper_init(self):
        self.acc = defaultdict(float)

    def mapper(self, _, line):
        row = next(csv.reader([line]))
        try:
            self.acc[(row[1], row[0][:7])] += int(row[3]) * float(row[4])
        except ValueError:
            self.increment_counter('rows', 'skipped, as header')

    def mapper_final(self):
        self.set_status('flushing')
        for k in self.acc:
            yield k, self.acc[k]

    def reducer(self, k, v):
        yield k, sum(v)

if __name__ == '__main__':
    Revenue.run()
