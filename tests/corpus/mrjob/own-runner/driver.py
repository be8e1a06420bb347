import sys
from mrjob.job import MRJob

class Users(MRJob):
    def mapper(self, _, line):
        yield int(line.split()[0]), int(line.split()[2])
    def reducer(self, u, rs):
        yield u, max(rs)

if __name__ == '__main__':
    job = Users(args=sys.argv[1:])
    if job.is_task():
        job.execute()
    else:
        print("starting")
        with job.make_runner() as runner:
            runner.run()
            for k, v in job.parse_output(runner.cat_output()):
                print(k, v)
