from mrjob.job import MRJob

class Q3(MRJob):
    SORT_VALUES = True
    JOBCONF = {
        'mapreduce.job.output.key.comparator.class': 'org.apache.hadoop.mapreduce.lib.partition.KeyFieldBasedComparator',
        'mapreduce.partition.keycomparator.options': '-k 1,1n k2,2 -rn -k2,2nr',
        'partition.keypartitioner.options': '-k2,2',
        'mapred.reduce.tasks': 5,
        'mapreduce.job.reduces': 2,
        'stream.map.output.field.separator': None,
    }
    def mapper(self, _, line):
        f = line.split()
        yield int(f[0]), int(f[3])
    def reducer(self, user, times):
        yield user, list(times)[:3]

if __name__ == '__main__':
    Q3.run()
