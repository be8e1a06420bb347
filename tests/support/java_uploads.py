"""Small Java sources and projects, as students upload them."""

import io

from core.uploads.languages import JAVA
from core.uploads.rules import UploadRules
from core.uploads.selection import select
from core.uploads.unpack import Source
from problems.kinds.table import STARTERS
from problems.loader import load_folder

CLASS_FILE = b"\xca\xfe\xba\xbe\x00\x00\x00\x34"


def starter():
    """The problem that `mapgrade problem new --kind java` copies."""
    return load_folder(STARTERS["java"])


def java_class(name, body="", package=""):
    heading = f"package {package};\n" if package else ""
    return f"{heading}public class {name} {{\n{body}\n}}\n".encode()


def main_class(name, uses="", package=""):
    """A class with a `main`, which makes an object of the class `uses`."""
    statement = f"new {uses}();" if uses else ""
    return java_class(name, f"public static void main(String[] args) {{ {statement} }}", package)


def pom(main):
    return f"<project><build><mainClass>{main}</mainClass></build></project>".encode()


def selected(files, required=None, main=None):
    """Selects among contents by path, as for a Java problem whose main class is `required`."""
    sources = [Source(name, io.BytesIO(content)) for name, content in files.items()]
    rules = UploadRules(takes_whole_tree=True, language=JAVA, main=required)
    return select(sources, rules, main=main)
