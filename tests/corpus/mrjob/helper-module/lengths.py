from mrjob.job import MRJob
from text_utils import tokens

class Lengths(MRJob):
    FILES = ['text_utils.py']
    def mapper(self, _, line):
        for t in tokens(line):
            yield len(t), t
    def reducer(self, n, ts):
        yield n, sorted(set(ts))

if __name__ == '__main__':
    Lengths.run()
