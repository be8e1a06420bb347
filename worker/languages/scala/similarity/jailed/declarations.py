"""Finds what a program declares anywhere, which decides how a name is read."""

from collections.abc import Iterable

from tree_sitter import Node

from worker.languages.scala.jailed.syntax import field_text, parts, walk


class Declarations:
    """The objects, classes and functions of one program."""

    def __init__(self, files: Iterable[Node]) -> None:
        self.objects: set[str] = set()
        self.classes: set[str] = set()
        self.fields: dict[str, int] = {}
        """The position of each parameter of a class, whose objects are read as tuples."""
        self.without_parameters: set[str] = set()
        """The functions that are called by their bare name."""
        self.curried = {"aggregate", "aggregateByKey", "fold", "foldByKey", "foldLeft", "foldRight"}
        for root in files:
            for node, _ in walk(root):
                if node.type.endswith("_definition"):
                    self._note(node, field_text(node, "name"))

    def _note(self, node: Node, name: str) -> None:
        if node.type == "object_definition":
            self.objects.add(name)
        elif node.type == "class_definition":
            self.classes.add(name)
            for position, field in enumerate(parameters_of(node, "class_parameters")):
                self.fields[field] = min(position, self.fields.get(field, position))
        elif node.type == "function_definition":
            lists = len(node.children_by_field_name("parameters"))
            if lists != 1:
                (self.curried if lists else self.without_parameters).add(name)


def parameters_of(node: Node, field: str = "parameters") -> list[str]:
    """Names the parameters of a function, a lambda or a class, from all its lists."""
    names = []
    for listed in node.children_by_field_name(field):
        is_bare = listed.type in ("identifier", "wildcard")
        if is_bare:
            names.append(field_text(node, field))
        else:
            names += [field_text(each, "name") for each in parts(listed)]
    return names
