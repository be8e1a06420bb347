"""Moving a copy's functions into another file does not hide it."""

import ast
import random

import pytest

from benchmarks.disguises import DISGUISES
from benchmarks.planting import load_class
from worker.languages.python.language import PYTHON
from worker.languages.python.similarity.jailed.structure import structure_of
from worker.similarity.authors import Attempt, Author
from worker.similarity.compare import compare_class

HONEST = dict(list(load_class("strike-rate").items())[::3])


def author(key, work):
    return Author(key, [Attempt(0, {name: text.encode() for name, text in work.items()})])


def with_functions_moved(work, rng):
    files = {}
    for role, text in work.items():
        body = ast.parse(DISGUISES["guards and helpers"](text, rng)).body
        imports = [node for node in body if isinstance(node, ast.Import | ast.ImportFrom)]
        functions = [node for node in body if isinstance(node, ast.FunctionDef)]
        rest = [node for node in body if node not in functions]
        files[f"lib/{role}"] = "\n".join(map(ast.unparse, imports + functions))
        files[role] = "\n".join([f"from lib.{role[:-3]} import *", *map(ast.unparse, rest)])
    return files


def test_copies_with_their_functions_in_a_module_are_flagged_and_shown_there(local):
    rng = random.Random(1)
    copies = {f"{key}*": with_functions_moved(HONEST[key], rng) for key in list(HONEST)[:10]}
    works = HONEST | copies
    authors = [author(key, work) for key, work in works.items()]
    pairs = compare_class(authors, (), PYTHON.similarity_form, local).pairs
    found = [pair for pair in pairs if pair.flagged and pair.b.author == f"{pair.a.author}*"]
    assert len(found) == 10
    for pair in found:
        passages = [region.b for region in pair.evidence.regions]
        assert any(each.script.startswith("lib/") for each in passages)
        for each in passages:
            assert each.last <= len(works[pair.b.author][each.script].splitlines())


CUT = "def cut(line): return line.split(',')[1]\nif __name__ == '__main__': print(cut('a,b'))"


@pytest.mark.parametrize(
    ("statement", "call", "modules"),
    [
        ("from util import cut as c", "c", {"util.py": CUT}),
        ("import util", "util.cut", {"util.py": CUT}),
        ("import lib.util", "lib.util.cut", {"lib/util.py": CUT}),
        ("import lib.util as u", "u.cut", {"lib/util.py": CUT}),
        ("from lib import util", "util.cut", {"lib/util.py": CUT}),
        ("from lib import cut", "cut", {"lib/__init__.py": "from .a import cut", "lib/a.py": CUT}),
        ("from a import *", "cut", {"a.py": "from b import *", "b.py": f"import a\n{CUT}"}),
    ],
)
def test_a_function_has_the_same_form_however_it_is_imported(statement, call, modules):
    trees = {name: ast.parse(text) for name, text in modules.items()}
    moved = ast.parse(f"{statement}\nfor row in rows: print({call}(row))")
    plain = ast.parse("for row in rows: print(row.split(',')[1])")
    assert structure_of(plain)
    assert structure_of(moved, modules=trees).keys() == structure_of(plain).keys()
