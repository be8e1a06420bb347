from mrjob.job import MRJob
from mrjob.compat import jobconf_from_env

class Split(MRJob):
    JOBCONF = {'mapreduce.output.textoutputformat.separator': ',', 'my.threshold': 3, 'mapreduce.job.maps': 1}
    def mapper(self, _, line):
        assert '_m_' in jobconf_from_env('mapreduce.task.id')
        yield int(line.split()[2]) > int(jobconf_from_env('my.threshold')), 1
    def reducer(self, k, v):
        yield k, sum(v)

if __name__ == '__main__':
    Split.run()
