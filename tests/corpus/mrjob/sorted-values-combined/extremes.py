from mrjob.job import MRJob

class Extremes(MRJob):
    SORT_VALUES = True
    def mapper(self, _, line):
        u, m, r, t = line.split('\t')
        yield m, int(t)
    def combiner(self, m, ts):
        ts = list(ts)
        yield m, min(ts)
        yield m, max(ts)
    def reducer(self, m, ts):
        ts = list(ts)
        yield m, max(ts) - min(ts)

if __name__ == '__main__':
    Extremes.run()
