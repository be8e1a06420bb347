import mrjob
from mrjob.job import MRJob
from mrjob.step import MRStep

class Fans(MRJob):
    INTERNAL_PROTOCOL = mrjob.protocol.PickleProtocol
    OUTPUT_PROTOCOL = mrjob.protocol.ReprProtocol
    def mapper(self, _, line):
        u, m, r, t = map(int, line.split())
        if r > 3:
            yield m, {u}
    def reducer(self, m, sets):
        yield (m, 'fans'), tuple(sorted(set().union(*sets)))

if __name__ == '__main__':
    Fans.run()
