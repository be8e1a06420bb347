import os
from mrjob.job import MRJob
from mrjob.step import MRStep
from mrjob.compat import jobconf_from_env

class PR(MRJob):
    def configure_args(self):
        super(PR, self).configure_args()
        self.add_passthru_arg('--iterations', dest='iters', default=10, type=int)

    def edges(self, _, line):
        a, b = line.split()
        yield a, b

    def first(self, a, bs):
        yield a, {'out': sorted(bs), 'pr': 1 / int(jobconf_from_env('pr.nodes'))}

    def spread(self, a, node):
        yield a, ('node', node['out'])
        for b in node['out']:
            yield b, ('mass', node['pr'] / len(node['out']))

    def gather(self, a, vals):
        d, n = float(os.environ['DAMPING']), int(jobconf_from_env('pr.nodes'))
        vals = list(vals)
        mass = sum(sorted(v for t, v in vals if t == 'mass'))
        yield a, {'out': [v for t, v in vals if t == 'node'][0], 'pr': (1 - d) / n + d * mass}

    def steps(self):
        return [MRStep(mapper=self.edges, reducer=self.first)] + [MRStep(mapper=self.spread, reducer=self.gather)] * self.options.iters

if __name__ == '__main__':
    PR.run()
