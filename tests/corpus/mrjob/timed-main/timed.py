import sys, time, logging
from mrjob.job import MRJob

log = logging.getLogger(__name__)

class Hist(MRJob):
    def mapper(self, _, line):
        yield line.split()[COLUMN], 1
    def reducer(self, k, v):
        log.warning("at %s", k)
        yield k, sum(v)

if __name__ == '__main__':
    COLUMN = 2
    start = time.time()
    sys.argv += ['--jobconf', 'mapreduce.job.reduces=2']
    Hist.run()
    sys.stderr.write("took %.2f s\n" % (time.time() - start))
