"""What Python 3 has in place of the syntax and the modules of Python 2."""

# For each cause of a syntax error: how Python 2 wrote it, and how Python 3 does.
SYNTAX = {
    "print": ("print x", "print(x)"),
    "exec": ("exec code", "exec(code)"),
    "except": ("except Error, e", "except Error as e"),
    "raise": ("raise Error, text", "raise Error(text)"),
    "unequal": ("a <> b", "a != b"),
    "backticks": ("x in backticks", "repr(x)"),
    "long": ("10L", "10"),
    "raw-unicode": ('ur"text"', 'r"text"'),
    "tuple-parameter": ("lambda (k, v): v", "lambda pair: pair[1]"),
}
MODULES = {
    "ConfigParser": "configparser",
    "HTMLParser": "html.parser",
    "Queue": "queue",
    "StringIO": "io",
    "__builtin__": "builtins",
    "cPickle": "pickle",
    "cStringIO": "io",
    "urllib2": "urllib.request",
    "urlparse": "urllib.parse",
}
