"""Small Spark programs and projects, as students upload them."""

import io

from core.uploads.languages import any_of
from core.uploads.rules import UploadRules
from core.uploads.selection import select
from core.uploads.unpack import Source
from problems.kinds.table import STARTERS
from problems.loader import load_folder

EVERY_LANGUAGE = ("Python", "Scala", "Java")


def starter():
    """The problem that `mapgrade problem new --kind spark` copies."""
    return load_folder(STARTERS["spark"])


def pyspark(name, *lines):
    """A script that starts Spark under this name, and goes on with these lines."""
    start = ["from pyspark import SparkContext", f"sc = SparkContext(appName={name!r})"]
    return "\n".join([*start, *lines, ""]).encode()


def scala_main(name, body="", package=""):
    heading = f"package {package}\n" if package else ""
    main = f"def main(args: Array[String]) {{ {body} }}"
    return f"{heading}import org.apache.spark._\nobject {name} {{\n  {main}\n}}\n".encode()


def selected(files, preferred=None, main=None, languages=EVERY_LANGUAGE, reserved=()):
    """Selects among contents by path, as for a Spark problem whose `main` is `preferred`."""
    sources = [Source(name, io.BytesIO(content)) for name, content in files.items()]
    rules = UploadRules(
        reserved=reserved, takes_whole_tree=True, language=any_of(languages), main=preferred
    )
    return select(sources, rules, main=main)
