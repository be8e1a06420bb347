from mrjob.job import MRJob
import re

WORD_RE = re.compile(r"[\w']+")

class MRWordCount(MRJob):
    def mapper(self, _, line):
        for w in WORD_RE.findall(line):
            yield (w.lower(), 1)

    def combiner(self, w, c):
        yield (w, sum(c))

    def reducer(self, w, c):
        yield (w, sum(c))

if __name__ == '__main__':
    MRWordCount.run()
