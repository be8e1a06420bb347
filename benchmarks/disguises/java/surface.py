"""Other names, comments, layout and imports."""

import random
import re

from tree_sitter import Node

from benchmarks.disguises.java.tree import Work, field, parent_type, parse, rewritten, text, walk

_WORDS = (
    "alpha",
    "buf",
    "cur",
    "data",
    "elem",
    "info",
    "item",
    "node",
    "part",
    "res",
    "tmp",
    "val",
)
_COMMENTS = ("process the record", "update the state", "main logic", "check this", "helper step")
_DECLARE_VARIABLES = ("variable_declarator", "formal_parameter", "enhanced_for_statement")
_HADOOP_METHODS = "main run map reduce setup cleanup write readFields compare compareTo toString"
# A library's method may have the same name as one of these.
_KEPT_METHODS = {*_HADOOP_METHODS.split(), "add", "set"}
_LIBRARY_NAME = re.compile(r"System\.out|(java|org|com)(\.\w+)+")
_STATIC_IMPORTS = ("Math.max", "Integer.parseInt", "Double.parseDouble", "String.format")


def rename(work: Work, rng: random.Random) -> Work:
    """Gives every variable, method, class and file another name."""
    roots = [parse(source) for source in work.values()]

    def fresh(*types: str) -> dict[str, str]:
        old = sorted({field(node, "name") for root in roots for node in walk(root, *types)})
        numbers = rng.sample(range(1000), len(old))
        return {
            name: f"{rng.choice(_WORDS)}{rng.choice(_WORDS).title()}{number}"
            for name, number in zip(old, numbers, strict=True)
        }

    variables = fresh(*_DECLARE_VARIABLES)
    methods = {
        old: new for old, new in fresh("method_declaration").items() if old not in _KEPT_METHODS
    }
    classes = {
        old: new.title() for old, new in fresh("class_declaration", "enum_declaration").items()
    }

    def change(node: Node, write: object) -> str | None:
        name = text(node)
        is_own_import = name.startswith("import static moved.")
        is_head = node.type in ("import_declaration", "package_declaration")
        if (is_head and not is_own_import) or _LIBRARY_NAME.fullmatch(name):
            return name
        if node.type not in ("identifier", "type_identifier"):
            return None
        return methods.get(name) if _names_a_method(node) else (variables | classes).get(name)

    return {
        classes[name.removesuffix(".java")] + ".java": source
        for name, source in rewritten(work, change).items()
    }


def _names_a_method(node: Node) -> bool:
    if parent_type(node) == "method_reference":
        return node.next_sibling is None
    is_in_method = parent_type(node) in ("method_invocation", "method_declaration")
    return (
        is_in_method and node.parent is not None and node.parent.child_by_field_name("name") == node
    )


def reformat(work: Work, rng: random.Random) -> Work:
    """Drops the comments, adds others, and lays the code out in a random style."""
    indent = rng.choice(["  ", "   ", "    ", "\t"])
    opening = rng.choice([" {", "\n{"])

    def laid_out(source: str) -> str:
        tokens: list[str] = []
        for node in walk(parse(source)):
            is_token = node.type == "string_literal" or not node.children
            if (
                not is_token
                or node.type.endswith("comment")
                or parent_type(node) == "string_literal"
            ):
                continue
            token = {"{": f"{opening}\n", "}": "\n}\n"}.get(node.type, text(node))
            if node.type == ";" and parent_type(node) != "for_statement":
                token = f"; // {rng.choice(_COMMENTS)}\n" if rng.random() < 0.1 else ";\n"
            is_tight = node.type in (".", "(", ")", ",", ";", "@") or tokens[-1:] in (["."], ["@"])
            tokens += ["" if is_tight else " ", token]
        lines = []
        depth = 0
        for line in filter(None, map(str.strip, "".join(tokens).split("\n"))):
            depth -= line == "}"
            lines.append(indent * depth + line)
            depth += line.endswith("{")
        return "\n".join(lines) + "\n"

    return {name: laid_out(source) for name, source in work.items()}


def change_imports(work: Work, rng: random.Random) -> Work:
    """Turns imports into wildcards and fully qualified names, and imports methods statically."""

    def changed(source: str) -> str:
        imports = re.findall(r"^import ([\w.]+)\.(\w+|\*);\n", source, re.MULTILINE)
        package, body = split_off_head(source)
        lines = {"import java.net.URI;\n", *re.findall(r"import static .*\n", source)}
        for start, name in imports:
            is_ambiguous = name == "StringUtils"  # Hadoop has one too
            if name != "*" and (rng.random() < 0.4 or is_ambiguous):
                body = re.sub(rf'(?<![\w."]){name}\b', f"{start}.{name}", body)
            else:
                lines.add(f"import {start}.*;\n")
        for method in _STATIC_IMPORTS:
            lines.add(f"import static java.lang.{method};\n")
            body = body.replace(f"{method}(", method.partition(".")[2] + "(")
        return package + "".join(rng.sample(sorted(lines), len(lines))) + body

    return {name: changed(source) for name, source in work.items()}


def split_off_head(source: str) -> tuple[str, str]:
    """Gives a file's `package` line, and all that follows its imports."""
    package = "".join(re.findall(r"^package .*\n", source, re.MULTILINE))
    return package, re.sub(r"^(package|import) .*\n", "", source, flags=re.MULTILINE)
