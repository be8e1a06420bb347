"""A Java problem whose answer comes from a library, so that it shows which jar was used."""

import functools
import tempfile
from pathlib import Path

from tests.support.problems import SAMPLE, filed
from tests.support.stock_hadoop import stock_compile
from tests.support.zips import zipped

PROGRAM = {
    "Greet.java": b"""public class Greet {
    public static void main(String[] args) { System.out.println(words.Greeting.text()); }
}
"""
}


def problem_files(libraries='["x.y:top:1"]', title="Greet"):
    program = f'[program]\nanswer = "stdout"\nlibraries = {libraries}\n'
    return {
        "problem.toml": f'kind = "java"\ntitle = "{title}"\n{program}{SAMPLE}'.encode(),
        "statement.md": b"Print the greeting.\n",
        "in.txt": b"unused\n",
        "out.txt": b"hello\n",
        **filed("accepted/reference", PROGRAM),
    }


@functools.cache
def greeting_jar():
    source = (
        b'package words; public class Greeting { public static String text() { return "hello"; } }'
    )
    with tempfile.TemporaryDirectory() as folder:
        classes = stock_compile({"Greeting.java": source}, Path(folder))
        return zipped({"words/Greeting.class": (classes / "words/Greeting.class").read_bytes()})
