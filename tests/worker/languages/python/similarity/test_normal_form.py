"""Code that does the same thing has the same form, and other code has not."""

import ast
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.disguises import DISGUISES
from benchmarks.planting import load_class
from worker.languages.python.similarity.jailed.structure import structure_of

SCRIPTS = [text for work in load_class("strike-rate").values() for text in work.values()]


def form(body):
    indented = body.replace("\n", "\n    ")
    return set(structure_of(ast.parse(f"import sys\nn = 0\nfor a, b in rows:\n    {indented}")))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("n += a\nprint(n)", "n = a + n\nprint(n)"),
        ("print(int(a) * 2)", "t = int(a)\ntwo = 2\nprint(two * t)"),
        ("print(a)", "x = [b]\nx.append(a)\nprint(a)\nprint(x, file=sys.stderr)\nif 0: print(b)"),
        ("if a > b: print(a)\nelse: print(b)", "if b >= a: print(b)\nelse: print(a)"),
        ("if a and b: print(a)", "if not b or not a: continue\nprint(a)"),
        ("if a in ('[', ']'): print(b)", "if ']' == a or a == '[': print(b)"),
        ("if not a: print(b)", "if len(a) == 0: print(b)"),
        ("print(a if b else 1)", "if b: x = a\nelse: x = 1\nprint(x)"),
        ("x, y = a.split()\nprint(y)", "print(a.split()[1])"),
        ("print([f(x) for x in a])", "m = []\nfor y in a: m.append(f(y))\nprint(m)"),
        ("print(a.strip())", "def show(x, y=None): print(x.strip())\nshow(a)"),
        ("print(a, b, sep=':')", "def say(*x, **y): print(*x, **y)\nsay(a, b, sep=':')"),
        ("print(a, b)", "def say(x, *, y=b): print(x, y)\nsay(a)"),
        ("print(json.dumps(a), end='')", "json.dump(a, sys.stdout)\njson.dump(b, sys.stderr)"),
        ("print(a, b, sep='\\t')", "sys.stdout.write('%s\\t%s\\n' % (a, b))"),
        ("print(f'{a}\\t{b:.3f}')", "print(str(a) + '\\t' + '{0:.3f}'.format(b))"),
    ],
)
def test_two_ways_of_writing_one_thing_have_one_form(one, other):
    assert form(one)
    assert form(one) == form(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("print(a - b)", "print(b - a)"),
        ("if a > b: print(a)", "if a >= b: print(a)"),
        ("n += a\nprint(n)", "n = a\nprint(n)"),
        ("m = []\nm.append(a)\nprint(m)", "m = []\nm.append(b)\nprint(m)"),
        ("m = []\nheapq.heappush(m, a)\nprint(m)", "m = []\nheapq.heappush(m, b)\nprint(m)"),
        ("print(1)\ncsv.writer(sys.stdout).writerow(a)", "print(1)"),
        ("print(a, b, sep='\\t')", "print(a, b)"),
    ],
)
def test_different_things_have_different_forms(one, other):
    assert form(one) != form(other)


@given(st.sampled_from(SCRIPTS), st.sampled_from(list(DISGUISES)[:-1]), st.integers(0, 99))
def test_a_disguise_leaves_the_form_nearly_whole(script, disguise, seed):
    copy = DISGUISES[disguise](script, random.Random(seed))
    before, after = (set(structure_of(ast.parse(text))) for text in (script, copy))
    assert before
    assert len(before & after) >= 0.85 * len(before)
