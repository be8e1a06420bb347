"""Lists a program's own classes, with their fields and methods, whatever files they are in."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from tree_sitter import Node

from .library import CALLED_BY_FRAMEWORK, DRIVER_TYPES, TASK_TYPES
from .values import GUARD, VARIABLE, Value

CLASSES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
CONSTRUCTOR = "<init>"
_FIELDS = ("field_declaration", "constant_declaration")
_METHODS = ("method_declaration", "constructor_declaration")
_MOST_ANCESTORS = 10


@dataclass(eq=False)
class Method:
    """A method. Its variables join what every call passes in and gets back."""

    name: str
    node: Node
    owner: "OwnClass"
    parameters: list[Value]
    result: Value = field(default_factory=lambda: Value(VARIABLE))
    guard: Value = field(default_factory=lambda: Value(GUARD))

    @property
    def is_entry(self) -> bool:
        """Whether it runs though the program itself never calls it."""
        is_inherited = bool(self.owner.supertypes) and self.name in CALLED_BY_FRAMEWORK
        return is_inherited or self.name in ("main", "toString")


@dataclass(eq=False)
class OwnClass:
    """A class of the program. A file is one too, with no name, for what stands outside any."""

    name: str
    outer: "OwnClass | None"
    first_line: int
    """The number of its file's first line."""
    line: int = 0
    supertypes: list[str] = field(default_factory=list)
    nested: dict[str, "OwnClass"] = field(default_factory=dict)
    fields: dict[str, Value] = field(default_factory=dict)
    methods: dict[str, list[Method]] = field(default_factory=lambda: defaultdict(list))
    initializers: list[Node] = field(default_factory=list)
    """Its fields' declarations, and any statements outside its methods."""

    @property
    def is_task(self) -> bool:
        return not TASK_TYPES.isdisjoint(self.supertypes)

    @property
    def is_framework_class(self) -> bool:
        """Whether it is a mapper, a reducer, a writable or the like, and no driver or helper."""
        return not DRIVER_TYPES.issuperset(self.supertypes)


class OwnClasses:
    """All the classes of one program."""

    def __init__(self) -> None:
        self.is_on_spark = False
        self.all: list[OwnClass] = []
        self.methods: dict[str, list[Method]] = defaultdict(list)
        self.fields: dict[str, list[Value]] = defaultdict(list)
        self._by_name: dict[str, OwnClass] = {}

    def add_file(self, root: Node, first_line: int) -> None:
        self._add_members(OwnClass("", None, first_line, first_line), root)

    def add_class(self, node: Node, outer: OwnClass) -> None:
        """Adds a class, and those within it."""
        name = text_of(node.child_by_field_name("name"))
        own = OwnClass(name, outer, outer.first_line, outer.first_line + node.start_point[0])
        own.supertypes = list(_supertypes(node))
        outer.nested[name] = own
        # Students call their tasks `Map` and `Reduce`, and elsewhere that is `java.util.Map`.
        if not (own.is_task and name == "Map"):
            self._by_name.setdefault(name, own)
        if body := node.child_by_field_name("body"):
            self._add_members(own, body)

    def _add_members(self, own: OwnClass, body: Node) -> None:
        self.all.append(own)
        members = body.named_children
        for member in members:  # it grows as it is walked
            if member.type in CLASSES:
                self.add_class(member, own)
            elif member.type in ("enum_body_declarations", "ERROR"):
                members += member.named_children
            elif member.type in _METHODS:
                self._add_method(member, own)
            elif member.type == "enum_constant":
                self._add_field(member, "", own)
            elif member.type not in ("import_declaration", "package_declaration"):
                own.initializers.append(member)
                if member.type in _FIELDS:
                    for declarator in member.children_by_field_name("declarator"):
                        self._add_field(declarator, declared_type(member), own)

    def _add_field(self, declarator: Node, type_name: str, own: OwnClass) -> None:
        name = text_of(declarator.child_by_field_name("name"))
        line = own.first_line + declarator.start_point[0]
        own.fields[name] = Value(VARIABLE, type=type_name, line=line, owner=own)
        self.fields[name].append(own.fields[name])

    def _add_method(self, node: Node, own: OwnClass) -> None:
        is_constructor = node.type == "constructor_declaration"
        name = CONSTRUCTOR if is_constructor else text_of(node.child_by_field_name("name"))
        parameters = [Value(VARIABLE, type=declared_type(each)) for each in parameters_of(node)]
        method = Method(name, node, own, parameters)
        method.result.type = declared_type(node)
        if node.child_by_field_name("body"):
            own.methods[name].append(method)
            self.methods[name].append(method)

    def named(self, name: str, within: OwnClass | None) -> OwnClass | None:
        """Finds the class that a name stands for in another's text."""
        while within:
            if name in within.nested:
                return within.nested[name]
            within = within.outer
        return self._by_name.get(name)

    def lineage(self, own: OwnClass) -> list[OwnClass]:
        """Lists a class and those of the program that it inherits from, the nearest first."""
        found = [own]
        for each in found:  # it grows as it is walked
            for name in each.supertypes:
                parent = self.named(name, each.outer)
                if parent and parent not in found and len(found) < _MOST_ANCESTORS:
                    found.append(parent)
        return found

    def in_view_from(self, own: OwnClass | None) -> Iterator[OwnClass]:
        """Gives the classes whose members a class may use by their bare names."""
        while own:
            yield from self.lineage(own)
            own = own.outer


def _supertypes(node: Node) -> Iterator[str]:
    for clause in node.named_children:
        if clause.type == "superclass":
            yield from map(type_name, clause.named_children)
        elif clause.type == "super_interfaces":
            for listed in clause.named_children:
                yield from map(type_name, listed.named_children)


def parameters_of(node: Node) -> list[Node]:
    """Lists the parameters of a method or a lambda."""
    listed = node.child_by_field_name("parameters")
    if listed is None:
        return []
    return [listed] if listed.type == "identifier" else listed.named_children


def declared_name(node: Node) -> str:
    """Gives the name that a parameter, or the like, declares."""
    if node.type == "spread_parameter":
        node = node.named_children[-1]
    return text_of(node.child_by_field_name("name") or node)


def declared_type(node: Node) -> str:
    return type_name(node.child_by_field_name("type"))


def type_name(node: Node | None) -> str:
    """Gives a type's name without its package or arguments. An array's ends in `[]`."""
    if node is not None and node.type == "array_type":
        return "[]"
    return text_of(node).partition("<")[0].rpartition(".")[2].strip()


def text_of(node: Node | None) -> str:
    return node.text.decode(errors="replace") if node is not None and node.text else ""
