"""Statements that change nothing, and other ways to write the same ones."""

import random

from tree_sitter import Node

from benchmarks.disguises.java.members import Write
from benchmarks.disguises.java.tree import Work, around_children, field, parent_type, rewritten

_DEAD = (
    "int spare{n} = {n};",
    "long clock{n} = System.nanoTime(); clock{n} -= {n};",
    'String note{n} = "step " + {n}; note{n} = note{n}.trim();',
    "int turns{n} = 0; for (int k{n} = 0; k{n} < 3; k{n}++) {{ turns{n} += k{n}; }}",
    "java.util.List<Integer> log{n} = new java.util.ArrayList<>(); log{n}.add({n});",
    'if (false) {{ System.out.println("reached {n}"); }}',
    "boolean on{n} = {n} > 5; if (on{n}) {{ on{n} = false; }}",
)
_DEAD_WITH_A_VARIABLE = (
    'System.err.println("debug " + System.identityHashCode({name}));',
    "String copy{n} = String.valueOf(System.identityHashCode({name})).toLowerCase();",
    "if (System.identityHashCode({name}) > {n}) {{ System.err.println({n}); }}",
)
_UNUSED_METHOD = '\nprivate int unused{n}(String s) {{ return s.split(";").length * {n}; }}\n}}'
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}


def add_dead_statements(work: Work, rng: random.Random) -> Work:
    """Puts dead code before every second statement, and an unused method in every class."""
    numbers = iter(rng.sample(range(10, 10_000), 2000))

    def change(node: Node, write: Write) -> str | None:
        if node.type == "class_body":
            return around_children(node, write)[:-1] + _UNUSED_METHOD.format(n=next(numbers))
        is_statement = node.type.endswith(("_statement", "variable_declaration"))
        if not is_statement or parent_type(node) != "block" or rng.random() < 0.5:
            return None
        name = _just_declared(node.prev_named_sibling)
        dead = rng.choice(_DEAD_WITH_A_VARIABLE if name else _DEAD)
        return dead.format(n=next(numbers), name=name) + "\n" + around_children(node, write)

    return rewritten(work, change)


def _just_declared(node: Node | None) -> str:
    """Gives the variable to which a statement gives its first value, if it does."""
    declarator = node.child_by_field_name("declarator") if node else None
    return field(declarator, "name") if declarator and field(declarator, "value") else ""


def rephrase(work: Work, rng: random.Random) -> Work:
    """Swaps branches, mirrors comparisons, spells out `+=`, and turns `for` into `while`."""

    def change(node: Node, write: Write) -> str | None:
        def piece(name: str) -> str:
            return write(node.child_by_field_name(name))

        operator = field(node, "operator")
        if node.type == "binary_expression" and operator in _MIRRORED:
            return f"{piece('right')} {_MIRRORED[operator]} {piece('left')}"
        if node.type == "assignment_expression" and operator == "+=":
            return f"{piece('left')} = {piece('left')} + ({piece('right')})"
        if node.type == "update_expression" and parent_type(node) == "expression_statement":
            return around_children(node, write).replace("++", "") + " += 1"
        if node.type == "if_statement" and field(node, "alternative"):
            branches = f"{{ {piece('alternative')}\n}} else {{ {piece('consequence')}\n}}"
            return f"if (!{piece('condition')}) {branches}"
        if node.type == "for_statement" and "continue" not in field(node, "body"):
            loop = f"while ({piece('condition')}) {{ {piece('body')}\n{piece('update')}; }}"
            return f"{{ {piece('init')} {loop} }}"
        return None

    return rewritten(work, change)


def add_temporaries(work: Work, rng: random.Random) -> Work:
    """Gives a name to what each `if` tests, and to each argument of a `write`."""
    numbers = iter(rng.sample(range(10, 10_000), 2000))

    def change(node: Node, write: Write) -> str | None:
        condition = node.child_by_field_name("condition")
        if node.type == "if_statement" and parent_type(node) == "block":
            name = f"test{next(numbers)}"
            rest = around_children(
                node, lambda each: f"({name})" if each == condition else write(each)
            )
            return f"boolean {name} = {write(condition)};\n{rest}"
        call = node.named_child(0) if node.type == "expression_statement" else None
        arguments = call.child_by_field_name("arguments") if call else None
        if call and arguments and field(call, "name") in ("write", "collect"):
            named = {f"out{next(numbers)}": write(each) for each in arguments.named_children}
            declared = "".join(f"var {name} = {value};\n" for name, value in named.items())
            callee = f"{field(call, 'object')}.{field(call, 'name')}"
            return f"{{ {declared}{callee}({', '.join(named)}); }}"
        return None

    return rewritten(work, change)
