from mrjob.job import MRJob

class History(MRJob):
    SORT_VALUES = True
    def mapper(self, _, line):
        u, m, r, t = line.split()
        yield u, ("%08d" % int(t), m)
    def reducer(self, u, vs):
        yield u, [m for t, m in vs]

if __name__ == '__main__':
    History.run()
