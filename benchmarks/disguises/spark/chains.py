"""PySpark's chains of calls split into variables or joined, and lambdas made into functions."""

import ast
import random
from collections import Counter

from benchmarks.disguises.names import Names
from benchmarks.disguises.tree import SCOPED, blocks, parameters, reads, rewrite, writes

_SIMPLE = (ast.Assign, ast.Expr, ast.Return)


def split_chains(tree: ast.Module, rng: random.Random) -> None:
    """Gives most links of each chain a variable."""
    names = Names(tree, rng)
    before: list[ast.stmt] = []

    def split(node: ast.expr | None) -> None:
        match node:
            case ast.Call(func=ast.Attribute(value=ast.Call() as link) as method):
                split(link)
                if rng.random() < 0.7:
                    name = names.fresh()
                    before.append(ast.Assign([ast.Name(name, ast.Store())], link, lineno=0))
                    method.value = ast.Name(name, ast.Load())

    for _, block in blocks(tree):
        for node in block:
            if isinstance(node, _SIMPLE):
                split(node.value)
            before.append(node)
        block[:] = before
        before.clear()


def join_chains(tree: ast.Module, _rng: random.Random) -> None:
    """Writes each call that only the next statement uses in the place of its variable."""
    uses = Counter(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
    for _, block in blocks(tree):
        joined = block[:1]
        for node in block[1:]:
            match joined[-1]:
                case ast.Assign([ast.Name(name)], ast.Call() as call) if isinstance(node, _SIMPLE):
                    is_last_use = uses[name] == 2 or name in writes(node)
                    if is_last_use and _put_in_place(node, name, call):
                        joined.pop()
            joined.append(node)
        block[:] = joined


def _put_in_place(node: ast.stmt, name: str, call: ast.Call) -> bool:
    """Replaces a variable that a statement reads just once, outside any lambda."""
    places = [
        each
        for each in ast.walk(node)
        if isinstance(each, ast.Name) and each.id == name and isinstance(each.ctx, ast.Load)
    ]
    is_deferred = any(name in reads(each) for each in ast.walk(node) if isinstance(each, SCOPED))
    if len(places) != 1 or is_deferred:
        return False
    rewrite(node, lambda each: call if each is places[0] else None)
    return True


def name_lambdas(tree: ast.Module, rng: random.Random) -> None:
    """Makes each lambda a function, whose result goes by way of a variable."""
    names = Names(tree, rng)
    before: list[ast.stmt] = []

    def named(node: ast.expr) -> ast.expr | None:
        if not isinstance(node, ast.Lambda):
            return node if isinstance(node, SCOPED) else None
        name, result = names.fresh(), names.fresh()
        body = f"{result} = {ast.unparse(node.body)}; return {result}"
        before.extend(ast.parse(f"def {name}({ast.unparse(node.args)}): {body}").body)
        return ast.Name(name, ast.Load())

    for _, block in blocks(tree):
        for node in block:
            if isinstance(node, _SIMPLE):
                rewrite(node, named)
            before.append(node)
        block[:] = before
        before.clear()


def delay_assignments(tree: ast.Module, _rng: random.Random) -> None:
    """Moves each assignment down, past the assignments that do not depend on it."""
    for _, block in blocks(tree):
        for start in reversed(range(len(block))):
            at = start
            while at + 1 < len(block) and _may_swap(block[at], block[at + 1]):
                block[at], block[at + 1] = block[at + 1], block[at]
                at += 1


def _may_swap(one: ast.stmt, other: ast.stmt) -> bool:
    if not (isinstance(one, ast.Assign) and isinstance(other, ast.Assign)):
        return False
    used, other_used = (reads(each) - parameters(each) for each in (one, other))
    return not (writes(one) & (other_used | writes(other)) or writes(other) & used)
