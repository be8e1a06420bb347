import os
from collections import Counter
from mrjob.job import MRJob

class InvIdx(MRJob):
    def mapper_init(self):
        self.doc = os.path.basename(os.environ['mapreduce_map_input_file'])
    def mapper(self, _, line):
        for t in line.lower().split():
            yield t.strip(",."), self.doc
    def reducer(self, term, docs):
        yield term, dict(sorted(Counter(docs).items()))

if __name__=="__main__": InvIdx.run()
