"""Compiles and runs a Java program as a student would by hand: plain `javac`, and a new JVM.

Nothing here is jailed, so it is only for programs of our own. Hadoop has its default settings,
but that its temporary files go into the run's folder.
"""

import os
import subprocess

from core.settings import Settings
from sandbox.runtimes.java import require_java

SECONDS = 600


def stock_compile(sources, folder, libraries=()):
    """Compiles sources, given as bytes by path, within `folder`. Returns the classes' folder."""
    paths = []
    for name, content in sources.items():
        if name.endswith(".java"):
            path = folder / "src" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
            paths.append(path)
    classes = folder / "classes"
    classes.mkdir()
    command = [_tool("javac"), "-cp", _class_path(*libraries), "-d", classes, *paths]
    run_in(command, folder).check_returncode()
    return classes


def stock_run(classes, main, args, folder, libraries=()):
    """Runs a main class in `folder`. Returns the finished process, with its output as bytes."""
    temporary = folder / "stock-tmp"
    temporary.mkdir(exist_ok=True)
    (temporary / "core-site.xml").write_text(
        "<configuration>"
        + _setting("hadoop.tmp.dir", temporary)
        + _setting("mapreduce.jobtracker.staging.root.dir", temporary / "staging")
        + "</configuration>"
    )
    class_path = _class_path(*libraries, classes, temporary)
    java = [_tool("java"), f"-Djava.io.tmpdir={temporary}", "-cp", class_path]
    return run_in([*java, main, *map(str, args)], folder)


def read_answer(path):
    """Reads a file, or the files of a folder in order, but for those that Hadoop hides."""
    if path.is_file():
        return path.read_bytes()
    parts = [each for each in sorted(path.iterdir()) if not each.name.startswith(("_", "."))]
    return b"".join(each.read_bytes() for each in parts if each.is_file())


def _setting(name, value):
    return f"<property><name>{name}</name><value>{value}</value></property>"


def _tool(name):
    return require_java(Settings().cache).java_home / "bin" / name


def _class_path(*more):
    return os.pathsep.join(map(str, [*require_java(Settings().cache).jars, *more]))


def run_in(command, folder):
    """Runs a command in a folder, and returns the finished process."""
    return subprocess.run(
        command,
        cwd=folder,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=SECONDS,
    )
