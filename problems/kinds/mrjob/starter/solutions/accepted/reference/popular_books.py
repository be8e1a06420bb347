from mrjob.job import MRJob


class PopularBooks(MRJob):
    def configure_args(self):
        super().configure_args()
        self.add_passthru_arg("--least", type=int, default=1)

    def mapper(self, _, line):
        yield line.split(",")[0], 1

    def reducer(self, book, ones):
        loans = sum(ones)
        if loans >= self.options.least:
            yield book, loans


if __name__ == "__main__":
    PopularBooks.run()
