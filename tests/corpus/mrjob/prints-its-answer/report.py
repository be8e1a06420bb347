from mrjob.job import MRJob

class Report(MRJob):
    def mapper(self, _, line):
        yield line[:7], 1
    def reducer(self, month, n):
        print("%s: %d sales" % (month, sum(n)))

if __name__ == '__main__':
    Report.run()
