from mrjob.job import MRJob

def words(path):
    return set(open(path).read().split())

class Mood(MRJob):
    FILES = ['stop.txt#stopwords']
    DIRS = ['lists']

    def mapper_init(self):
        self.stop, self.good, self.bad = words('stopwords'), words('lists/good.txt'), words('lists/bad.txt')

    def mapper(self, _, line):
        for w in line.split():
            if w not in self.stop:
                yield ('good' if w in self.good else 'bad' if w in self.bad else 'other'), 1

    def reducer(self, k, v):
        yield k, sum(v)

if __name__ == '__main__':
    Mood.run()
