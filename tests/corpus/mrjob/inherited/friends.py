from itertools import combinations
from mrjob.job import MRJob
from mrjob.step import MRStep

class Base(MRJob):
    def total(self, k, v):
        yield k, sum(v)

class Common(Base):
    def __init__(self, *args, **kwargs):
        super(Common, self).__init__(*args, **kwargs)
        self.sep = ' '

    def steps(self):
        return [MRStep(mapper=lambda _, l: [l.split(self.sep)], reducer=self.pairs),
                MRStep(combiner=self.total, reducer=self.total)]

    def pairs(self, a, bs):
        for p in combinations(sorted(bs), 2):
            yield p, 1

def main():
    Common().run()

if __name__ == '__main__':
    main()
