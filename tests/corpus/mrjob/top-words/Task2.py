from mrjob.job import MRJob
from mrjob.step import MRStep
import heapq
class Top(MRJob):
  def steps(self):
    return [MRStep(mapper=self.m1, combiner=self.c1, reducer=self.r1),
            MRStep(reducer=self.r2)]
  def m1(self, key, l):
    for x in l.strip().split(): yield x.strip('.,'), 1
  def c1(self, k, v): yield k, sum(v)
  def r1(self, k, v): yield None, (sum(v), k)
  def r2(self, _, pairs):
    for n, k in heapq.nlargest(5, pairs):
      yield k, n
Top.run()
