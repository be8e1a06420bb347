"""An mrjob job's normal form follows what its steps yield."""

import ast

from tests.support.similarity import pairs_among
from tests.support.stock_mrjob import CORPUS, PROGRAMS
from worker.languages.python.similarity.jailed.mrjob import MrjobTracer
from worker.languages.python.similarity.jailed.structure import structure_of

PLAIN = """
from mrjob.job import MRJob
class Count(MRJob):
    def mapper_init(self):
        self.least = 3
    def mapper(self, _, line):
        for word in line.split():
            if len(word) > self.least:
                yield word.lower(), 1
    def reducer(self, word, ones):
        yield word, sum(ones)
Count.run()
"""
DISGUISED = """
from mrjob.job import MRJob
from mrjob.step import MRStep
class Mine(MRJob):
    def total(this, k, vs):
        result = sum(vs)
        yield (k, result)
    def never_used(this, k, vs):
        yield k, max(vs) * 7
    def prepare(this):
        this.cut = 3
    def pick(this, key, text):
        this.increment_counter("lines", "read")
        for token in text.split():
            if len(token) > this.cut:
                yield token.lower(), 1
    def steps(this):
        return [MRStep(reducer=this.total, mapper=this.pick, mapper_init=this.prepare)]
if __name__ == "__main__":
    Mine.run()
"""


def features(source):
    return set(structure_of(ast.parse(source), tracer_type=MrjobTracer))


def test_names_steps_and_unused_methods_make_no_difference():
    assert len(features(PLAIN)) > 10
    assert features(DISGUISED) == features(PLAIN)


def test_what_is_yielded_does():
    assert features(PLAIN.replace("sum(ones)", "max(ones)")) != features(PLAIN)
    assert features(PLAIN.replace("= 3", "= 4")) != features(PLAIN)


def test_a_disguised_copy_is_the_closest_pair_of_a_class(local):
    works = {
        name: {"job.py": (CORPUS / name / each["script"]).read_text()}
        for name, each in PROGRAMS.items()
    }
    works |= {"author": {"job.py": PLAIN}, "copier": {"mine.py": DISGUISED}}
    closest = pairs_among(works, local)[0]
    assert {closest.a.author, closest.b.author} == {"author", "copier"}
