import numpy as np
from mrjob.job import MRJob

class Stats(MRJob):
    def mapper(self, _, line):
        row = np.array(line.split(), dtype=int)
        yield int(row[1]), row[2].item()
    def reducer(self, m, rs):
        a = np.sort(np.fromiter(rs, dtype=float))
        yield m, (np.median(a), round(a.std(), 4))

if __name__ == '__main__':
    Stats.run()
