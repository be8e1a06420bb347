from mrjob.job import MRJob

class Docs(MRJob):
    def mapper_raw(self, path, uri):
        with open(path, encoding='utf-8') as f:
            lines = f.read().splitlines()
        yield uri.split('/')[-1], (len(lines), lines[-1])
    def reducer(self, name, v):
        yield name, next(v)

if __name__ == '__main__':
    Docs.run()
