"""The disguises of a PySpark program."""

import ast
import json
import random
from collections.abc import Callable

from benchmarks.disguises import disguise
from benchmarks.disguises.branches import flip_comparisons
from benchmarks.disguises.dead import add_dead_statements
from benchmarks.disguises.java.tree import Work
from benchmarks.disguises.names import Names
from benchmarks.disguises.spark import chains, texts
from benchmarks.disguises.tree import blocks, statement

_MAKES_DATA = ("textFile", "csv", "load", "join", "filter", "where", "map", "sql", "withColumn")
_UNUSED = (
    "{new} = {data}.distinct().sample(False, 0.{n})",
    "{new} = {data}.union({data}).cache()",
    "{new} = {data}.take({n})",
    "{data}.count()",
    "print('step {n}:', {data}.count())",
)

Rewrite = Callable[[str, random.Random], str]


def add_unused_jobs(tree: ast.Module, rng: random.Random) -> None:
    """Follows each RDD or DataFrame with work on it that the answer does not need."""
    names = Names(tree, rng)
    for _, block in blocks(tree):
        for at, node in reversed(list(enumerate(block))):
            match node:
                case ast.Assign([ast.Name(data)], ast.Call(ast.Attribute(attr=method))):
                    if method in _MAKES_DATA:
                        fields = {"new": names.fresh(), "data": data, "n": rng.randrange(1, 10)}
                        block.insert(at + 1, statement(rng.choice(_UNUSED).format(**fields)))


def as_notebook(source: str) -> str:
    """Pastes a script into a notebook, with a cell for each statement and prose between them."""
    cells: list[dict[str, object]] = [{"cell_type": "code", "source": "!pip install pyspark"}]
    for number, node in enumerate(ast.parse(source).body):
        cells.append({"cell_type": "markdown", "source": f"## Step {number}"})
        cells.append({"cell_type": "code", "source": ast.unparse(node), "outputs": []})
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def _in_turn(*steps: Rewrite, is_notebook: bool = False) -> Callable[[Work, random.Random], Work]:
    def apply(work: Work, rng: random.Random) -> Work:
        ((name, source),) = work.items()
        for step in steps:
            source = step(source, rng)
        return {"copy.ipynb": as_notebook(source)} if is_notebook else {name: source}

    return apply


_IN_TEXTS = (disguise(), texts.rename_columns, texts.restyle_sql)
_EVERY_STEP = disguise(
    chains.join_chains,
    chains.split_chains,
    chains.delay_assignments,
    chains.name_lambdas,
    flip_comparisons,
    add_unused_jobs,
    add_dead_statements,
)
PYSPARK_DISGUISES = {
    "renamed and reformatted": _in_turn(disguise()),
    "chains split, reordered": _in_turn(disguise(chains.split_chains, chains.delay_assignments)),
    "chains joined": _in_turn(disguise(chains.join_chains)),
    "lambdas made functions": _in_turn(disguise(chains.name_lambdas)),
    "dead code and needless jobs": _in_turn(disguise(add_unused_jobs, add_dead_statements)),
    "columns renamed, SQL restyled": _in_turn(*_IN_TEXTS),
    "synonyms and caching": _in_turn(texts.use_synonyms, disguise()),
    "pasted into a notebook": _in_turn(disguise(), is_notebook=True),
    "all of those": _in_turn(texts.use_synonyms, *_IN_TEXTS, _EVERY_STEP, is_notebook=True),
}
