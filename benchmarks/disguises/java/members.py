"""Another order of members, another split into files, and another driver."""

import random
import re
from collections.abc import Callable

from tree_sitter import Node

from benchmarks.disguises.java.surface import split_off_head
from benchmarks.disguises.java.tree import Work, field, parse, rewritten, text, walk

Write = Callable[[Node | None], str]

_MORE_SETTING_UP = """
    org.apache.hadoop.fs.Path target = new org.apache.hadoop.fs.Path(args[args.length - 1]);
    org.apache.hadoop.fs.FileSystem disk = target.getFileSystem(new org.apache.hadoop.conf.Configuration());
    if (args.length < 2) { System.err.println("need an input and an output"); System.exit(-1); }
    if (disk.exists(target)) { disk.delete(target, true); }
    long began = System.currentTimeMillis();
    System.out.println("started at " + began);
"""  # noqa: E501


def reorder_members(work: Work, rng: random.Random) -> Work:
    """Shuffles each class's members. Fields keep their order, since one may use another."""

    def change(node: Node, write: Write) -> str | None:
        if node.type != "class_body":
            return None
        members = [each for each in node.named_children if each.type == "field_declaration"]
        for each in node.named_children:
            if each.type != "field_declaration":
                members.insert(rng.randint(0, len(members)), each)
        return "{\n" + "\n".join(map(write, members)) + "\n}"

    return rewritten(work, change)


def change_files(work: Work, rng: random.Random) -> Work:
    """Splits a program of one file, or joins the files of one that has several."""
    main = next((name for name, source in work.items() if " main(" in source), None)
    return _in_one_file(work, main) if main and len(work) > 1 else in_own_files(work)


def in_own_files(work: Work) -> Work:
    """Moves each class that another holds into a file of its own."""
    files = {}
    for name, source in work.items():
        package, _ = split_off_head(source)
        head = package + _imports(source)
        outer = next(walk(parse(source), "class_declaration", "enum_declaration"))
        body = outer.child_by_field_name("body")
        for member in body.named_children if body else ():
            if member.type in ("class_declaration", "enum_declaration"):
                moved = re.sub(r"^(public )?(static )?", "public ", text(member))
                static = f"import static moved.{field(outer, 'name')}.*;\n"
                files[f"{field(member, 'name')}.java"] = f"{head}{static}{moved}\n"
                source = source.replace(text(member), "")
        files[name] = re.sub(r"\bprivate (?=static)", "", source) if files else source
    # Only a class in a package can be imported from.
    return {
        name: "package moved;\n" + re.sub(r"^package .*\n", "", source)
        for name, source in files.items()
    }


def _in_one_file(work: Work, main: str) -> Work:
    _, outer = split_off_head(work[main])
    others = [split_off_head(source)[1] for name, source in work.items() if name != main]
    nested = "".join(re.sub(r"^public ", "public static ", each, flags=re.M) for each in others)
    return {main: _imports("".join(work.values())) + outer.rstrip()[:-1] + nested + "}\n"}


def _imports(source: str) -> str:
    return "".join(dict.fromkeys(re.findall(r"^import .*\n", source, re.MULTILINE)))


def change_driver(work: Work, rng: random.Random) -> Work:
    """Sets the jobs up in another order, with other names, and with the usual extras."""

    def change(node: Node, write: Write) -> str | None:
        if node.type != "block" or node.parent is None:
            return None
        method = field(node.parent, "name")
        if method not in ("main", "run"):
            return None
        statements = [text(each) for each in node.named_children]
        setters = [at for at, each in enumerate(statements) if re.match(r"job\.set", each)]
        for at, each in zip(
            setters, rng.sample([statements[at] for at in setters], len(setters)), strict=True
        ):
            statements[at] = each
        body = "\n".join(statements).replace("addInputPath", "setInputPaths")
        body = re.sub(r'(getInstance\(.*), "[^"]*"', r'\1, "my own job"', body)
        return "{" + (_MORE_SETTING_UP if method == "main" else "\n") + body + "\n}"

    return rewritten(work, change)
