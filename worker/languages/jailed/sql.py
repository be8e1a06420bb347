"""Reads SQL into a tree that ignores case, layout, comments and the names of tables' aliases.

It takes any text, also one with holes in it, and never fails: what it does not know stays a plain
run of terms. A parser that is strict, or knows all of a dialect, would add nothing to a comparison.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice

MAX_TOKENS = 5000
MAX_NESTING = 40

NAME = "name"
NUMBER = "number"
STRING = "string"
ALIAS = "alias"
"""Gives the name in `text` to its one operand."""
_SIGN = "sign"
_GROUP = "group"

_TOKEN = re.compile(
    r"""--[^\n]*|/\*.*?(?:\*/|\Z)|(?P<string>'[^']*+'?|"[^"]*+"?)|(?P<number>\d++\.?\d*+(?!\w))"""
    r"|(?:(?:\w++|`[^`\n]*+`)\.(?=[\w`*]))*+(?P<name>\w++|`[^`\n]*+`)"
    r"|(?:\w++\.)?(?P<sign>[<>!=]=|<>|\|\||[^\s;])",
    re.DOTALL,
)
_SAME_AS = {"mean": "avg", "!=": "<>", "==": "=", "case": "(", "end": ")"}
_IDLE_WORDS = ("asc", "by", "inner", "outer")
_CLAUSES = ("from", "where", "group", "having", "window", "partition", "select", "order", "limit")
"""In the order in which they take effect."""
_JOINING = (",", "join")
_OPERATORS = (
    ("union", "intersect", "except"),
    ("when", "then", "else"),
    ("on", "using"),
    ("as",),
    ("or",),
    ("and",),
    ("not",),
    ("=", "<>", "<", "<=", ">", ">=", "is", "in", "like", "rlike", "between"),
    ("+", "-", "||"),
    ("*", "/", "%"),
    ("over",),
)
"""From the loosest to the tightest."""
_WORDS_OF_SQL = {"left", "right", "full", "cross", "distinct", "desc", "null", "with"}.union(
    _CLAUSES, _JOINING, *_OPERATORS
)


@dataclass(frozen=True)
class Term:
    """An operator, a clause or a function with its operands, or else a leaf with its text."""

    operation: str
    operands: Sequence["Term"] = ()
    text: str = ""
    below: int = 0
    """How many lines below the start of the SQL it stands."""


def read_sql(text: str) -> Term:
    """Reads a query, an expression, or a statement that makes a view."""
    terms = _grouped(text)
    words = [_word(term) or term.text for term in terms[:8]]
    if words[:1] == ["create"] and "as" in words:
        at = words.index("as")
        return Term(ALIAS, [_query(terms[at + 1 :])], terms[at - 1].text)
    return _query(terms)


def _grouped(text: str) -> list[Term]:
    """Cuts a text into tokens, with what stands in brackets as one group."""
    groups: list[list[Term]] = [[]]
    below = end = 0
    for match in islice(_TOKEN.finditer(text), MAX_TOKENS):
        below += text.count("\n", end, match.start())
        end = match.start()
        sort = match.lastgroup or ""
        token = match[sort].strip("'\"") if sort == STRING else match[sort or 0].strip("`").lower()
        token = token if sort == STRING else _SAME_AS.get(token, token)
        if sort in (STRING, NUMBER):
            groups[-1].append(Term(sort, (), token, below))
        elif token == "(" and len(groups) < MAX_NESTING:
            groups.append([])
            groups[-2].append(Term(_GROUP, groups[-1], below=below))
        elif token == ")" and len(groups) > 1:
            groups.pop()
        elif sort and token not in _IDLE_WORDS:
            groups[-1].append(Term(_SIGN if token in _WORDS_OF_SQL else sort, (), token, below))
    return groups[0]


def _word(term: Term) -> str:
    return term.text if term.operation == _SIGN else ""


def _split(terms: Sequence[Term], words: Collection[str]) -> list[tuple[str, list[Term]]]:
    """Cuts terms at some words, and gives each piece after the word before it."""
    pieces: list[tuple[str, list[Term]]] = [("", [])]
    for at, term in enumerate(terms):
        word = _word(term)
        is_within = word == "and" and [_word(each) for each in pieces[-1][1]].count("between")
        is_within = is_within and "and" not in map(_word, pieces[-1][1])
        is_prefix_too = word != "not" or at == 0
        if word in words and is_prefix_too and not is_within:
            pieces.append((word, []))
        else:
            pieces[-1][1].append(term)
    return pieces


def _query(terms: Sequence[Term]) -> Term:
    """Reads clauses as a chain in which each works on the one before, like a DataFrame's."""
    if len(united := _split(terms, _OPERATORS[0])) > 1:
        return Term(united[1][0], [_query(piece) for _, piece in united], below=terms[0].below)
    (_, start), *clauses = _split(terms, _CLAUSES)
    chain = []
    if start and _word(start[0]) == "with":
        views = [piece for _, piece in _split(start[1:], [","]) if piece]
        chain = [Term(ALIAS, [_expression(view[-1:])], view[0].text) for view in views]
    elif start or not clauses:
        chain = [_item(piece) for _, piece in _split(start, [","])]
    query = chain[0] if len(chain) == 1 else Term("list", chain)
    for word, body in sorted(clauses, key=lambda clause: _CLAUSES.index(clause[0])):
        read = _table if word == "from" else _item
        items = [read(piece) for _, piece in _split(body, _JOINING)]
        query = Term(word, [query, *items], below=body[0].below if body else 0)
    return query


def _item(terms: Sequence[Term]) -> Term:
    """Reads an expression, which may be given a name, with `as` or without."""
    *rest, last = terms or [Term(NAME)]
    if rest and last.operation == NAME and _word(rest[-1]) in ("as", ""):
        named = _expression(rest[:-1] if _word(rest[-1]) else rest)
        return Term(ALIAS, [named], last.text, named.below)
    return _expression(terms)


def _table(terms: Sequence[Term]) -> Term:
    """Reads a table or a subquery with what it is joined on, and without its alias."""
    rest = [term for term in terms[1:3] if term.operation != NAME and _word(term) != "as"]
    has_condition = bool(rest) and _word(terms[1]) in _OPERATORS[2]
    return _expression(terms if has_condition else [*terms[:1], *rest, *terms[3:]])


def _expression(terms: Sequence[Term], level: int = 1) -> Term:
    for depth in range(level, len(_OPERATORS) if len(terms) > 1 else 0):
        (_, first), *rest = _split(terms, _OPERATORS[depth])
        if rest:
            return _operated(first, rest[: MAX_TOKENS // 50], depth + 1, terms[0].below)
    return _run(terms)


def _operated(
    first: list[Term], rest: list[tuple[str, list[Term]]], level: int, below: int
) -> Term:
    """Applies operators of one level from the left. `first` is empty before a prefix."""
    left = [_expression(first, level)] if first else []
    for word, right in rest:
        if word == "between":
            limits = [_expression(each) for _, each in _split(right, ["and"])]
            tests = zip((">=", "<="), limits, strict=False)
            made = Term("and", [Term(sign, [*left, to], below=below) for sign, to in tests])
        else:
            made = Term(word, [*left, *([_expression(right, level)] if right else [])], below=below)
        left = [made]
    return left[0]


def _run(terms: Sequence[Term]) -> Term:
    """Reads terms with no operator between them: calls, brackets and leaves."""
    read: list[Term] = []
    for before, term in zip([None, *terms], terms, strict=False):
        if term.operation != _GROUP:
            read.append(Term(NAME, (), term.text) if term.operation == _SIGN else term)
        elif before and before.operation == NAME:
            given = [_expression(piece) for _, piece in _split(term.operands, [","]) if piece]
            read[-1] = Term(f"{before.text}()", given, below=term.below)
        else:
            read.append(_query(term.operands))
    if len(read) == 2 and read[1].text == "desc":
        return Term("desc()", read[:1], below=terms[0].below)
    return read[0] if len(read) == 1 else Term("list", read, below=terms[0].below if terms else 0)
