"""New names for what a script defines."""

import ast
import builtins
import random

from benchmarks.disguises.tree import DEFINITIONS, defined, imported, parameters, reads, writes

WORDS = (
    "acc amount aux box bucket buf cell chunk cur data elem entry field info item key mark num "
    "obj part piece rec res row score slot store tally temp text thing token unit val word"
)
_PREFIXES = "all base cur final first last my new next old one raw that the this tmp"


class Names:
    """A supply of plausible names, in one style, that a script does not use yet."""

    def __init__(self, tree: ast.Module, rng: random.Random) -> None:
        self._rng = rng
        self._camel = rng.random() < 0.4
        self._taken = reads(tree) | writes(tree) | parameters(tree) | defined(tree) | imported(tree)

    def fresh(self) -> str:
        while True:
            word, prefix = self._rng.choice(WORDS.split()), self._rng.choice(_PREFIXES.split())
            joined = prefix + word.title() if self._camel else f"{prefix}_{word}"
            name = self._rng.choice([word, joined, joined, f"{word[0]}{self._rng.randrange(100)}"])
            if name not in self._taken:
                self._taken.add(name)
                return name


def rename(tree: ast.Module, rng: random.Random) -> None:
    """Rename variables, parameters, functions and classes, but not attributes."""
    nodes = list(ast.walk(tree))
    own = defined(tree)
    kept = imported(tree) | {"self"}
    for node in nodes:
        if isinstance(node, ast.ClassDef):
            for member in node.body:
                kept |= {member.name} if isinstance(member, DEFINITIONS) else writes(member)
        elif isinstance(node, ast.keyword) and node.arg is None:
            kept |= parameters(tree)  # With `f(**record)`, the data names the parameters.
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            # A builtin may be shadowed in one scope and called in another.
            kept |= {node.func.id} & vars(builtins).keys()
    supply = Names(tree, rng)
    new = {old: supply.fresh() for old in sorted((writes(tree) | parameters(tree) | own) - kept)}
    for node in nodes:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in own:
            for keyword in node.keywords:
                keyword.arg = keyword.arg and new.get(keyword.arg, keyword.arg)
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = new.get(node.id, node.id)
        elif isinstance(node, ast.arg):
            node.arg = new.get(node.arg, node.arg)
        elif isinstance(node, (*DEFINITIONS, ast.ExceptHandler)) and node.name:
            node.name = new.get(node.name, node.name)
        elif isinstance(node, ast.Global | ast.Nonlocal):
            node.names = [new.get(name, name) for name in node.names]
