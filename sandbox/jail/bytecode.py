"""Compiles our own jailed code for a problem's Python, so that no script run has to.

A cluster's nodes run this too, so it needs only the standard library.
"""

import functools
import marshal
import subprocess
from pathlib import Path

from sandbox.errors import SandboxError
from sandbox.jail.inside.layout import OUR_FILE_NAME
from sandbox.runtimes.python import Interpreter

_FOLDER = Path(__file__).with_name("inside")
# Each comes after those that it imports. A name without a file fails the compilation.
_MODULES = (
    "layout",
    "patching",
    "habits",
    "large_files",
    "large_databases",
    "packages",
    "crash_report",
    "quick_exit",
    "server",
    "launcher",
)
# The program that is compiled. `MODULES` holds each module's name and bytecode.
_MAIN = """
import marshal, sys
for name, code in MODULES:
    module = sys.modules[name] = type(sys)(name)
    exec(marshal.loads(code), vars(module))
module.launch()
"""
# Bytecode differs between versions, so the problem's Python runs this.
_COMPILER = """
import __future__, _frozen_importlib_external as importer, marshal, sys
file_name, main, folder, *names = sys.argv[1:]
def compiled(source):
    flags = __future__.annotations.compiler_flag
    return marshal.dumps(compile(source, file_name, "exec", flags, optimize=2))
def module(name):
    return "sandbox.jail.inside." + name, compiled(open(f"{folder}/{name}.py", "rb").read())
modules = tuple(map(module, names))
header = importer.MAGIC_NUMBER + bytes(12)
sys.stdout.buffer.write(header + compiled(f"MODULES = {modules!r}{main}"))
"""
_MODULE_COMPILER = """
import _frozen_importlib_external as importer, marshal, sys
def compiled(path):
    code = compile(open(path, "rb").read(), path.rpartition("/")[2], "exec")
    return importer.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
sys.stdout.buffer.write(marshal.dumps([compiled(path) for path in sys.argv[1:]], 2))
"""


@functools.cache
def compiled_launcher(python: Interpreter) -> bytes:
    """Returns the content of the `.pyc` file that a jail's Python starts with."""
    return _compile(python, _COMPILER, OUR_FILE_NAME, _MAIN, str(_FOLDER), *_MODULES)


@functools.cache
def compiled_package(folder: Path, python: Interpreter) -> dict[str, bytes]:
    """Gives the modules in one of our folders as `.pyc` files, by their paths in a jail."""
    sources = sorted(folder.glob("*.py"))
    compiled = marshal.loads(_compile(python, _MODULE_COMPILER, *map(str, sources)))
    return dict(zip((f"{folder.name}/{each.stem}.pyc" for each in sources), compiled, strict=True))


def _compile(python: Interpreter, compiler: str, *arguments: str) -> bytes:
    command = [str(python.executable), "-I", "-S", "-B", "-c", compiler, *arguments]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode != 0:
        said = done.stderr.decode(errors="replace").strip()
        raise SandboxError(f"Python {python.version} cannot compile the jail's own code: {said}")
    return done.stdout
