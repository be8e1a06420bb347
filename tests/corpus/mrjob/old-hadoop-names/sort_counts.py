from mrjob.job import MRJob
from mrjob.step import MRStep

class SortCounts(MRJob):
    def steps(self):
        conf = {
            'mapred.output.key.comparator.class': 'org.apache.hadoop.mapred.lib.KeyFieldBasedComparator',
            'mapred.text.key.comparator.options': '-k1,1nr -k2,2n',
            'stream.num.map.output.key.fields': '2',
            'mapred.reduce.tasks': '1',
        }
        return [MRStep(mapper=self.get, reducer=self.add, jobconf={'mapred.reduce.tasks': 3}),
                MRStep(reducer_init=self.start, reducer=self.rank, jobconf=conf)]
    def get(self, _, line):
        (u, m, r, t) = line.split('\t')
        yield int(m), int(r)
    def add(self, m, rs):
        yield sum(rs), m
    def start(self):
        self.n = 0
    def rank(self, total, ms):
        for m in ms:
            self.n += 1
            yield self.n, [m, total]

if __name__ == "__main__":
    SortCounts.run()
