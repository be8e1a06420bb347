"""The disguises of a Spark program in Scala. They edit its text, and are never compiled."""

import random
import re
from collections.abc import Callable, Iterator
from itertools import count

import tree_sitter_scala
from tree_sitter import Language, Node, Parser

from benchmarks.disguises.java.tree import Work, around_children, field, parent_type, text, walk
from benchmarks.disguises.names import WORDS
from benchmarks.disguises.spark import texts

_PARSER = Parser(Language(tree_sitter_scala.language()))
_DECLARING = ("function_definition", "object_definition", "parameter", "binding")
_DEAD = (
    "val {new} = {n} * 7",
    "var {new} = List({n}, 2).map(_ + 1)",
    "def {new}(x: Int): Int = x + {n}",
    'if (false) println("step {n}")',
    "val {new} = {real}.toString.length",
)

Step = Callable[[str, random.Random], str]


def _parse(source: str) -> Node:
    return _PARSER.parse(source.encode()).root_node


def _fresh_names(rng: random.Random) -> Iterator[str]:
    start = rng.randrange(10_000)
    return (f"{rng.choice(WORDS.split())}{number}" for number in count(start))


def rename(source: str, rng: random.Random) -> str:
    """Renames values, parameters, functions and objects, and drops the comments."""
    root = _parse(source)
    own = {field(each, "name") for each in walk(root, *_DECLARING)}
    for each in walk(root, "val_definition", "var_definition", "case_clause", "lambda_expression"):
        named = each.child_by_field_name("pattern") or each.child_by_field_name("parameters")
        own |= {text(name) for name in walk(named, "identifier")} if named else set()
    kept = {text(n) for each in walk(root, "class_definition") for n in walk(each, "identifier")}
    new = dict(zip(sorted(own - kept - {"main", "None"}), _fresh_names(rng), strict=False))

    def write(node: Node) -> str:
        is_member = node.prev_sibling is not None and node.prev_sibling.type == "."
        if node.type == "identifier" and not is_member:
            return new.get(text(node), text(node))
        return "" if node.type == "comment" else around_children(node, write)

    return write(root)


def _hoisting(wanted: Callable[[Node], bool], declaration: str) -> Step:
    """Makes a step that declares each wanted expression before the statement that holds it."""

    def step(source: str, rng: random.Random) -> str:
        names = _fresh_names(rng)
        before: list[str] = []

        def within(node: Node) -> str:
            is_scope = node.type in ("lambda_expression", "block", "case_block")
            written = text(node) if is_scope else around_children(node, within)
            if not wanted(node):
                return written
            name = next(names)
            before.append(declaration.format(name, written))
            return name

        def write(node: Node) -> str:
            is_simple = node.type in ("val_definition", "call_expression", "assignment_expression")
            if not (is_simple and parent_type(node) in ("block", "template_body")):
                return around_children(node, write)
            before.clear()
            last = around_children(node, within)
            return "\n    ".join([*before, last])

        return write(_parse(source))

    return step


def _is_link(node: Node) -> bool:
    is_link = node.type == "call_expression" and parent_type(node) == "field_expression"
    return is_link and not re.search(r"(?<![\w.])_", field(node, "function").split("(")[0])


def _is_lambda(node: Node) -> bool:
    return node.type == "lambda_expression" and parent_type(node) == "arguments"


split_chains = _hoisting(_is_link, "val {} = {}")
name_lambdas = _hoisting(_is_lambda, "def {} = {}")


def name_placeholders(source: str, _rng: random.Random) -> str:
    """Writes `_.trim` and `_ + _` as lambdas."""
    source = re.sub(r"\(_ \+ _\)", "((left, right) => left + right)", source)
    return re.sub(r"\((!?)_(?=[.(])", r"(each => \1each", source)


def reorder(source: str, _rng: random.Random) -> str:
    """Swaps neighbouring functions, and neighbouring values that do not depend on each other."""

    def may_swap(one: Node, other: Node) -> bool:
        if one.type == other.type == "val_definition":
            defined = set(re.findall(r"\w+", field(one, "pattern")))
            return defined.isdisjoint(re.findall(r"\w+", text(other)))
        return one.type == other.type == "function_definition"

    def write(node: Node) -> str:
        swapped: dict[Node, Node] = {}
        for one, other in zip(node.children, node.children[1:], strict=False):
            if one not in swapped and may_swap(one, other):
                swapped |= {one: other, other: one}
        return around_children(node, lambda child: write(swapped.get(child, child)))

    return write(_parse(source))


def add_dead_code(source: str, rng: random.Random) -> str:
    names = _fresh_names(rng)

    def write(node: Node) -> str:
        written = around_children(node, write)
        real = field(node, "pattern")
        if node.type != "val_definition" or not real.isidentifier():
            return written
        dead = rng.choice(_DEAD).format(new=next(names), n=rng.randrange(100), real=real)
        return f"{written}\n    {dead}\n"

    return write(_parse(source))


def _in_turn(*steps: Step) -> Callable[[Work, random.Random], Work]:
    def apply(work: Work, rng: random.Random) -> Work:
        (source,) = work.values()
        for step in (rename, *steps):
            source = step(source, rng)
        return {"Copy.scala": source}

    return apply


_IN_TEXTS = (texts.rename_columns, texts.restyle_sql)
_FUNCTIONS = (name_placeholders, name_lambdas)
SCALA_DISGUISES = {
    "renamed": _in_turn(),
    "chains split, reordered": _in_turn(name_placeholders, split_chains, reorder),
    "lambdas made functions": _in_turn(*_FUNCTIONS),
    "dead code": _in_turn(add_dead_code),
    "columns renamed, SQL restyled": _in_turn(*_IN_TEXTS),
    "synonyms and caching": _in_turn(texts.use_synonyms),
    "all of those": _in_turn(
        texts.use_synonyms, *_IN_TEXTS, *_FUNCTIONS, split_chains, reorder, add_dead_code
    ),
}
