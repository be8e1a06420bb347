from mrjob.job import MRJob
from mrjob.step import MRStep

class MostRated(MRJob):
    def configure_args(self):
        super().configure_args()
        self.add_file_arg('--items', help='names of the films')

    def steps(self):
        return [MRStep(mapper=self.mapper_ids, reducer_init=self.load, reducer=self.reducer_count),
                MRStep(mapper=self.mapper_same, reducer=self.reducer_max)]

    def mapper_ids(self, _, line):
        yield line.split('\t')[1], 1

    def load(self):
        with open(self.options.items, encoding='ascii', errors='ignore') as f:
            self.names = {l.split('|')[0]: l.split('|')[1] for l in f}

    def reducer_count(self, key, values):
        yield None, (sum(values), self.names[key])

    def mapper_same(self, key, value):
        yield key, value

    def reducer_max(self, key, values):
        yield max(values)

if __name__ == '__main__':
    MostRated.run()
