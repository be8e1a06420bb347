"""Says what the names in one file of Scala may stand for, and of what each member is asked."""

from collections.abc import Collection, Iterator

from tree_sitter import Node

from worker.languages.jailed.jvm_rules import Dotted
from worker.languages.jailed.spark_bans import TEXT, UNKNOWN, Use, extended

from .outline import WILDCARD, Outline
from .syntax import line_of, parts, text_of, type_names

PACKAGE_ROOTS = ("_root_", "breeze", "com", "java", "javax", "net", "org", "scala", "sun")
_MAX_DEPTH = 60
_DOTTED = ("field_expression", "stable_identifier", "stable_type_identifier")
_SELECTIONS = (*_DOTTED, "infix_expression", "postfix_expression")
_WRAPPERS = ("call_expression", "generic_function", "parenthesized_expression")


class Mentions:
    """Reads the names that a file mentions. `own_members` are those of the whole submission."""

    def __init__(self, outline: Outline, own_members: Collection[str]) -> None:
        self._outline = outline
        self._own_members = own_members
        self._chains: dict[Node, Dotted] = {}

    def owner_of(self, name: Node) -> Node | None:
        """Gives what a name is asked of, with a dot or without. None for a bare name."""
        parent = self._outline.parents[name]
        pieces = parts(parent) if parent.type in _SELECTIONS else []
        return pieces[0] if pieces[1:2] == [name] else None

    def dotted_names(self) -> Iterator[tuple[int, Dotted]]:
        """Gives each dotted name as it is written, unless it starts with one of the file's own."""
        for node in self._outline.mentions:
            name = [text_of(node)]
            if self.owner_of(node) is None and not self._outline.declares(name[0]):
                line = line_of(node)
                while (parent := self._outline.parents.get(node)) and parent.type in _DOTTED:
                    if parts(parent)[0] != node:
                        break
                    name.append(text_of(parts(parent)[-1]))
                    node = parent
                yield line, tuple(part for part in name if part != "_root_")

    def full_names(self) -> Iterator[tuple[int, Dotted]]:
        """Gives all that each import and each dotted name may stand for."""
        outline = self._outline
        for line, name in (*outline.imports, *self.dotted_names()):
            if name and name[0] in outline.imported and name[0] != WILDCARD:
                yield line, (*outline.imported[name[0]], *name[1:])
            elif name:
                yield from ((line, (*package, *name)) for package in ((), *outline.wildcards))

    def uses(self) -> Iterator[Use]:
        """Gives each use of a member, also of one that is imported from a value."""
        outline = self._outline
        opened = [name for name in outline.wildcards if outline.declares(name[0])]
        for node in outline.mentions:
            name = text_of(node)
            if owner := self.owner_of(node):
                whole = outline.parents[node]
                is_static = whole.type.startswith("stable_") or self._is_static(owner)
                yield self._use(node, whole, name, self._chain(owner), is_static)
            elif name in outline.imported and outline.declares(outline.imported[name][0]):
                *path, member = outline.imported[name]
                yield self._use(node, node, member, self._chain_of_path(path))
            elif not outline.declares(name):
                yield from (self._use(node, node, name, self._chain_of_path(p)) for p in opened)

    def _use(
        self, node: Node, whole: Node, name: str, receiver: Dotted, is_static: bool = False
    ) -> Use:
        """Reads what follows a member. `whole` is the expression that ends with it."""
        parents = self._outline.parents
        given = parts(whole)[2:] if whole.type == "infix_expression" else []
        for wrapper in ("generic_function", "call_expression"):
            parent = parents.get(whole)
            if not given and parent and parent.type == wrapper and parts(parent)[0] == whole:
                whole = parent
                if listed := whole.child_by_field_name("arguments"):
                    given = parts(listed) if listed.type == "arguments" else [listed]
        after = parents.get(whole)
        is_followed = after is not None and after.type in _DOTTED and parts(after)[0] == whole
        return Use(
            line=line_of(node),
            name=name,
            receiver=receiver,
            argument=self._chain(given[0]) if given and given[0].type != "unit" else (),
            following=text_of(parts(after)[-1]) if is_followed else "",
            is_static=is_static,
            may_be_own=name in self._own_members,
        )

    def _is_static(self, node: Node) -> bool:
        """Whether it is a library's package or object. One of the student's may hold an RDD."""
        while node.type in _DOTTED:
            node, *_, member = parts(node)
            if text_of(member) in self._own_members:
                return False
        name = text_of(node) if node.type == "identifier" else ""
        is_named_so = name[:1].isupper() or name in PACKAGE_ROOTS
        return is_named_so and not self._outline.declares(name)

    def _chain_of_path(self, path: Collection[str], depth: int = 0) -> Dotted:
        first, *rest = path
        source = self._outline.sources.get(first)
        chain = self._chain(source, depth) if source else UNKNOWN
        return (*((first,) if chain == UNKNOWN else chain), *rest)

    def _chain(self, node: Node, depth: int = 0) -> Dotted:
        if node not in self._chains and depth < _MAX_DEPTH:
            self._chains[node] = UNKNOWN  # for values that are defined by each other
            self._chains[node] = self._find_chain(node, depth + 1)
        return self._chains.get(node, UNKNOWN)

    def _find_chain(self, node: Node, depth: int) -> Dotted:
        pieces = parts(node)
        if node.type == "identifier":
            return self._chain_of_path([text_of(node)], depth)
        if node.type.endswith(("type_identifier", "generic_type")):
            return type_names(node)
        if node.type in _SELECTIONS and len(pieces) > 1:
            return extended(self._chain(pieces[0], depth), text_of(pieces[1]))
        if node.type in (*_WRAPPERS, "instance_expression") and pieces:
            return self._chain(pieces[0], depth)
        return TEXT if node.type == "string" else UNKNOWN
