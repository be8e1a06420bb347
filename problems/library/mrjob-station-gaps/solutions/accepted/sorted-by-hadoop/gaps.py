"""Lets Hadoop sort each station's minutes, so that the reducer keeps only the latest."""
from mrjob.job import MRJob
from mrjob.step import MRStep


class Gaps(MRJob):
    SORT_VALUES = True

    def configure_args(self):
        super(Gaps, self).configure_args()
        self.add_passthru_arg('--least', default='2')

    def steps(self):
        return [MRStep(mapper=self.padded, reducer=self.walk), MRStep(mapper=self.busy)]

    def padded(self, _, report):
        fields = report.split(',')
        yield fields[0], fields[1].zfill(12)

    def walk(self, name, times):
        previous, seen, widest = int(next(times)), 1, 0
        for time in map(int, times):
            previous, seen, widest = time, seen + 1, max(widest, time - previous)
        yield name, (seen, widest)

    def busy(self, name, summary):
        if summary[0] >= int(self.options.least):
            yield name, summary


if __name__ == '__main__':
    Gaps.run()
