"""Recognises a crash that comes of running code for Python 2 as Python 3."""

import re

from core.results.failure import Failure
from core.text.display import decoded

# What Python 3 has in place of each built-in name and attribute that it dropped. A module that it
# dropped never gets this far: the check on imports names it.
_BUILT_INS = {
    "xrange": "`range`",
    "raw_input": "`input`",
    "unicode": "`str`",
    "basestring": "`str`",
    "unichr": "`chr`",
    "StandardError": "`Exception`",
    "reduce": "`functools.reduce`",
    "execfile": "`import`",
    "intern": "`sys.intern`",
}
# These are also names that people give their own variables, so only a call is evidence.
_CALLED_BUILT_INS = {
    "long": "`int`",
    "file": "`open`",
    "cmp": "`(a > b) - (a < b)`",
    "apply": "`function(*arguments)`",
}
_ATTRIBUTES = {
    "iteritems": "`items`",
    "iterkeys": "`keys`",
    "itervalues": "`values`",
    "viewitems": "`items`",
    "viewkeys": "`keys`",
    "viewvalues": "`values`",
    "izip": "the built-in `zip`",
    "imap": "the built-in `map`",
    "ifilter": "the built-in `filter`",
    "has_key": "`key in mapping`",
    "xreadlines": "`for line in file`",
    "maxint": "`sys.maxsize`",
    "izip_longest": "`zip_longest`",
    "ifilterfalse": "`filterfalse`",
}
_LAZY = "'(dict_keys|dict_values|dict_items|map|filter|zip)'"
_NO_ENCODING = "Take out `reload(sys)` and `setdefaultencoding`: text is already read as UTF-8."
# A pattern for the exception, one for the line that raised it, and what to do.
_HABITS = (
    (r"name 'reload' is not defined", r"reload\(\s*sys", _NO_ENCODING),
    (r"has no attribute 'setdefaultencoding'", "", _NO_ENCODING),
    (r"for >>: 'builtin_function", r"print\s*>>", "Write `print(text, file=sys.stderr)`."),
    (
        r"for [%+*]: 'NoneType'|'NoneType' object has no attribute '(format|join)'",
        r"^print\s*\(.*\)\s*[%+*.]",
        "`print` is a function: put all that it should print inside its brackets.",
    ),
    (r"'str' object has no attribute 'decode'", "", "Lines are already text: take out `decode`."),
    (
        r"a bytes-like object is required, not 'str'",
        r"\.encode\(",
        "Lines are already text: take out `encode`.",
    ),
    (
        r"'float' object cannot be interpreted as an integer",
        r"range\([^/]*/(?!/)",
        "`/` always gives a float. To divide whole numbers, write `//`.",
    ),
    (r"object has no attribute 'next'", r"\.next\(\s*\)", "Write `next(lines)`."),
    (
        rf"{_LAZY} (object is not subscriptable|has no len)|\+: {_LAZY} and"
        rf"|{_LAZY} object has no attribute '(sort|reverse|index|append|remove)'",
        "",
        "`keys`, `values`, `items`, `map`, `filter` and `zip` no longer give lists. "
        "Put `list(...)` around the call.",
    ),
    (
        r"'cmp' is an invalid keyword|sort\(\) got an unexpected keyword argument 'cmp'"
        r"|sort\(\) takes no positional|sorted expected 1 argument",
        r"\bcmp\b|lambda \w+, ?\w+",
        "Sorting takes a `key`, and no longer a function that compares two items.",
    ),
    (
        r"module 'string' has no attribute '(letters|lowercase|uppercase)'",
        "",
        "Use `ascii_letters`, `ascii_lowercase` or `ascii_uppercase`.",
    ),
    (
        r"module 'string' has no attribute '(maketrans|split|join|strip|lower|upper|replace)'",
        "",
        "The functions of the `string` module are now methods of `str`.",
    ),
    (
        r"translate\(\) takes exactly one argument \(2",
        "",
        'To delete characters, write `text.translate(str.maketrans("", "", characters))`.',
    ),
)
_EXCEPTION = re.compile(r"It stopped with (Name|Attribute|Type|Import)Error")
_UNDEFINED = re.compile(r"NameError: name '(\w+)' is not defined")
_NO_ATTRIBUTE = re.compile(r"(?:has no attribute|cannot import name) '(\w+)'")


def python2_advice(failure: Failure, source: bytes) -> str | None:
    """Says what to change, if the script crashed on something that only Python 2 has."""
    if not _EXCEPTION.match(failure.message):
        return None
    advice = _dropped_name(failure, decoded(source))
    for exception, line, remedy in _HABITS:
        if re.search(exception, failure.message) and re.search(line, failure.source or ""):
            advice = remedy
    if advice is None:
        return None
    return f"This is Python 2, and the script was run as Python 3. {advice}"


def _dropped_name(failure: Failure, source: str) -> str | None:
    """Says what to use in place of a built-in or an attribute that Python 3 dropped."""
    name = ""
    replacement = None
    if found := _UNDEFINED.search(failure.message):
        name = found[1]
        if re.search(rf"\bdef {name}\b|^[ \t]*{name} *=[^=]", source, re.MULTILINE):
            return None  # the script's own, used before it is set
        replacement = _BUILT_INS.get(name)
        if re.search(rf"\b{name}\(", failure.source or ""):
            replacement = replacement or _CALLED_BUILT_INS.get(name)
    elif found := _NO_ATTRIBUTE.search(failure.message):
        name = found[1]
        replacement = _ATTRIBUTES.get(name)
    if replacement is None:
        return None
    return f"In place of `{name}`, use {replacement}."
