from mrjob.job import MRJob

class LongWords(MRJob):
    def configure_args(self):
        super(LongWords, self).configure_args()
        self.add_passthru_arg('--min-length', type=int, required=True)
        self.add_passthru_arg('--ignore-case', action='store_true')
        self.add_passthru_arg('--skip', action='append', default=[])

    def load_args(self, args):
        super(LongWords, self).load_args(args)
        self.skipped = set(self.options.skip)

    def mapper(self, _, line):
        if self.options.ignore_case:
            line = line.lower()
        return [(w, 1) for w in line.split() if len(w) >= self.options.min_length and w not in self.skipped]

    def reducer(self, w, ones):
        return [(w, sum(ones))]

if __name__ == '__main__':
    LongWords.run()
