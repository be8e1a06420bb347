from mrjob.job import MRJob
class Rev(MRJob):
    def mapper(self, _, line):
        a, b = line.split()
        yield [int(b), int(a)], None
if __name__ == '__main__':
    Rev.run()
