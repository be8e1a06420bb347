from mrjob.job import MRJob
from mrjob.compat import jobconf_from_env

class Join(MRJob):
    def sort_values(self):
        return True

    def mapper(self, _, line):
        if 'films' in jobconf_from_env('map.input.file'):
            f = line.split('|')
            yield f[0], ['A', f[1]]
        else:
            f = line.split('\t')
            yield f[1], ['B', int(f[2])]

    def reducer(self, k, vals):
        title = next(vals)[1]
        stars = [v[1] for v in vals]
        if stars:
            yield title + ' #' + k, round(sum(stars) / len(stars), 2)

if __name__ == '__main__':
    Join.run()
