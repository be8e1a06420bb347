from mrjob.job import MRJob


class Silences(MRJob):
    def configure_args(self):
        super().configure_args()
        self.add_passthru_arg("--least", type=int, default=2)

    def mapper(self, _, line):
        station, minute, _ = line.split(",")
        yield station, int(minute)

    def reducer(self, station, values):
        minutes = sorted(values)
        if len(minutes) >= self.options.least:
            longest = max(later - earlier for earlier, later in zip(minutes, minutes[1:]))
            yield station, [len(list(values)), longest]


if __name__ == "__main__":
    Silences.run()
