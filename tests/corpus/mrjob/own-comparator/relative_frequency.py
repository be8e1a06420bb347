# order inversion: the total has to reach the reducer before the pairs
from mrjob.job import MRJob
from mrjob.step import MRStep


class proj1(MRJob):
    SORT_VALUES = True

    def mapper(self, _, line):
        ws = line.lower().replace(',', '').replace('.', '').split()
        for a, b in zip(ws, ws[1:]):
            yield a + "#" + b, 1
            yield a + "#~", 1

    def reducer_init(self):
        self.total = 0

    def reducer(self, key, values):
        a, b = key.split("#")
        if b == "~":
            self.total = sum(values)
        else:
            yield a, b + ";" + str(sum(values) / self.total)

    def steps(self):
        JOBCONF = {
            'mapreduce.map.output.key.field.separator': '#',
            'mapreduce.partition.keypartitioner.options': '-k1,1',
            'mapreduce.job.output.key.comparator.class': 'org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator',
            'mapreduce.partition.keycomparator.options': '-k1,1 -k2,2r',
        }
        return [MRStep(jobconf=JOBCONF, mapper=self.ascii_only, reducer_init=self.reducer_init, reducer=self.reducer)]

    def ascii_only(self, _, line):
        yield from self.mapper(_, line.encode('ascii', 'ignore').decode())


if __name__ == '__main__':
    proj1.run()
