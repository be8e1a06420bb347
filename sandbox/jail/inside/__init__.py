"""The code that runs inside a jail, in the script's own process.

It makes a jail feel like plain Python, and says why a script ended. None of it is a boundary: a
script can undo all of it and gain nothing.

The problem's Python runs it, so it keeps to 3.8 but for its annotations, which are never evaluated.
Every run pays for its start, so Python skips `site`, and this imports only built-in modules:
`posix` in place of `os`. A new module must be listed in `sandbox.jail.bytecode`.
"""
