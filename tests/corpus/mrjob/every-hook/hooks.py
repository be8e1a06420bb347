from mrjob.job import MRJob

class Best(MRJob):
    def mapper(self, _, line):
        p = line.split()
        yield p[1], (int(p[2]), 1)
    def combiner_init(self):
        self.held = []
    def combiner(self, k, vs):
        self.held.append((k, [sum(x) for x in zip(*vs)]))
    def combiner_final(self):
        return self.held
    def reducer_init(self):
        self.rows = []
        yield "film", "mean"
    def reducer(self, k, vs):
        s, n = map(sum, zip(*vs))
        self.rows.append((s / n, k))
    def reducer_final(self):
        for mean, k in sorted(self.rows, reverse=True)[:4]:
            yield k, "{:.3f}".format(mean)

if __name__ == '__main__':
    Best.run()
