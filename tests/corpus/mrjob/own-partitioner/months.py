from mrjob.job import MRJob
from mrjob.protocol import TextProtocol
from mrjob.compat import jobconf_from_env

class Months(MRJob):
    PARTITIONER = 'org.apache.hadoop.mapred.lib.KeyFieldBasedPartitioner'
    INTERNAL_PROTOCOL = TextProtocol
    OUTPUT_PROTOCOL = TextProtocol

    def jobconf(self):
        conf = super().jobconf()
        conf.update({'map.output.key.field.separator': '_', 'mapred.text.key.partitioner.options': '-k1,1', 'mapreduce.job.reduces': 3, 'mapreduce.job.name': 'months', 'mapreduce.map.memory.mb': 2048})
        return conf

    def mapper(self, _, line):
        c = line.split(',')
        if c[0] != 'date':
            yield c[1] + '_' + c[0][5:7], c[-2]

    def reducer_init(self):
        self.running = {}

    def reducer(self, key, ns):
        shop = key.split('_')[0]
        self.running[shop] = self.running.get(shop, 0) + sum(map(int, ns))
        yield key, '%d in part %s of %s' % (self.running[shop], jobconf_from_env('mapreduce.task.partition'), jobconf_from_env('mapred.reduce.tasks'))

if __name__ == '__main__':
    Months.run()
