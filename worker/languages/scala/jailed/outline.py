"""Finds what one file of Scala imports, declares and mentions."""

from collections.abc import Iterator

from tree_sitter import Node

from worker.languages.jailed.jvm_rules import Dotted

from .syntax import field_text, line_of, parse, parts, text_of, type_names, walk

WILDCARD = "_"
_TYPES = ("class_definition", "object_definition", "trait_definition", "type_definition")
_FUNCTIONS = ("function_definition", "function_declaration")
_VALUES = ("val_definition", "var_definition")
_PARAMETERS = ("parameter", "class_parameter", "binding")


class Outline:
    """The names in one file."""

    def __init__(self, source: str) -> None:
        self.package: Dotted = ()
        self.imports: list[tuple[int, Dotted]] = []
        """Each with its line. The last part of a wildcard is `WILDCARD`."""
        self.imported: dict[str, Dotted] = {}
        self.types: set[str] = set()
        self.members: set[str] = set()
        """The methods and fields of its objects and classes."""
        self.locals: set[str] = set()
        """Every other name that it declares."""
        self.sources: dict[str, Node] = {}
        """For each value and parameter, its type or else the first thing that it is given."""
        self.keywords: list[tuple[int, str]] = []
        self.parents: dict[Node, Node] = {}
        self.mentions: list[Node] = []
        """The names in its code, but for those in imports and those that are being declared."""
        passed: set[Node] = set()
        for node, parent in walk(parse(source)):
            self.parents[node] = parent
            if parent in passed or node in passed:
                passed.add(node)
            elif node.type in ("identifier", "type_identifier"):
                self._note_name(node, parent)
            elif not node.is_named and node.type.isalpha():
                self.keywords.append((line_of(node), node.type))
            else:
                passed.update(self._note_declaration(node, parent))
        self.wildcards = [name[:-1] for _, name in self.imports if name[-1] == WILDCARD]

    def declares(self, name: str) -> bool:
        return name in self.types or name in self.members or name in self.locals

    def _note_name(self, node: Node, parent: Node) -> None:
        is_bound = parent.type.endswith("_pattern") or parent.type == "identifiers"
        is_bound |= parent.type == "enumerator" and parent.children[0] == node
        is_bound |= node in map(parent.child_by_field_name, ("parameters", "pattern"))
        if is_bound and node.type == "identifier":
            self.locals.add(text_of(node))
        else:
            self.mentions.append(node)

    def _note_declaration(self, node: Node, parent: Node) -> list[Node]:
        """Notes what a node declares or imports, and gives the nodes that mention nothing."""
        if node.type == "import_declaration":
            for alias, name in _imported_by(node):
                first = self.imported.get(name[0], name[:1])
                self.imports.append((line_of(node), (*first, *name[1:])))
                self.imported[alias] = self.imports[-1][1]
            return [node]
        declared = node.child_by_field_name("pattern" if node.type in _VALUES else "name")
        if declared is None:
            return []
        if node.type == "package_clause":
            self.package += type_names(declared)
        elif node.type in _TYPES:
            self.types.add(text_of(declared))
        elif node.type in (*_FUNCTIONS, *_VALUES, *_PARAMETERS) and declared.type == "identifier":
            is_member = parent.type == "template_body" or node.type == "class_parameter"
            (self.members if is_member else self.locals).add(text_of(declared))
            if source := node.child_by_field_name("type") or node.child_by_field_name("value"):
                self.sources.setdefault(text_of(declared), source)
        else:
            return []
        return [declared]


def _imported_by(declaration: Node) -> Iterator[tuple[str, Dotted]]:
    """Gives each name that an import brings in, as it is called here and as it is written."""
    path: Dotted = ()
    for child in (*declaration.children, None):
        if child is None or child.type == ",":
            if path:
                yield path[-1], path
            path = ()
        elif child.type == "identifier":
            path += (text_of(child),)
        elif child.type in ("namespace_wildcard", "namespace_selectors") and path:
            for selector in parts(child) if child.type == "namespace_selectors" else [child]:
                name = field_text(selector, "name") or text_of(selector).replace("*", WILDCARD)
                alias = field_text(selector, "alias")
                if alias != WILDCARD:  # that hides a name
                    yield alias or name, (*path, name)
            path = ()
